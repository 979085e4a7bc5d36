import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parse, type ScalarTag } from "yaml";
import { z } from "zod";
import { SECRET_PLACEHOLDER } from "../../crawl/credentials.ts";
import { compileExtraction, type Extraction } from "../../ingest/kinds/site/extractor.ts";
import { type ExtractorKeys, extractorKeys, parseExtractor } from "../../ingest/kinds/site/extractor-keys.ts";
import { MEGABYTE, readUserFile } from "../../lib/files.ts";
import { faultIn, validate } from "../../lib/validate.ts";
import { InputError, messageOf, UsageError } from "../../model/errors.ts";
import { withKeysInQuery } from "../../model/source/secrets.ts";
import { type SourceSettings, sourceSettings } from "../../model/source/source.ts";
import { builtInBundle, readOntologyBundle } from "../../ontology/bundle.ts";
import { decodeText } from "../../page/decode.ts";
import { checkSelector } from "../../page/query.ts";
import { parseWrapper } from "../../wrapper/wrapper.ts";

const MAX_SOURCE_BYTES = MEGABYTE;
const MAX_WRAPPER_BYTES = 10 * MEGABYTE;
/** YAML would read the ZIP code 01234 as the number 1234. */
const ZERO_LED: ScalarTag = { tag: "tag:yaml.org,2002:str", default: true, test: /^0\d+$/, resolve: (text) => text };

const LINK_KEYS = ["where", "table", "crs", "encoding"] as const;

export const sourceSchema = sourceSettings.extend({
  start: sourceSettings.shape.start.optional(),
  data: z.preprocess(
    (link) => (typeof link === "string" ? link.trim().replace(/^webcal:/i, "https:") : link),
    sourceSettings.shape.data,
  ),
  ...extractorKeys,
  detail: z.strictObject({ link: z.string(), ...extractorKeys }).optional(),
});

export interface SourceDefinition {
  settings: SourceSettings;
  extraction: Extraction;
}

/** Reads a source file, with the files that it names, into the one document that the API takes. */
export function readSourceFile(path: string): SourceDefinition {
  const { detail, ...source } = validate(sourceSchema, readYaml(path, MAX_SOURCE_BYTES), path);
  const folder = dirname(path);
  return parseSource({ ...withFiles(source, folder), detail: detail && withFiles(detail, folder) }, path);
}

function withFiles<T extends ExtractorKeys>(keys: T, folder: string): T {
  const pathOf = (name: string): string => resolve(folder, name.replaceAll("\\", "/"));
  const readWrapper = (file: string): unknown => parseWrapper(readYaml(file, MAX_WRAPPER_BYTES), file);
  const { wrapper, ontology } = keys;
  // A bare name that is no file is left for the message that lists the built-in ones.
  const isFile = (name: string): boolean => !builtInBundle(name) && (/[./\\]/.test(name) || existsSync(pathOf(name)));
  return {
    ...keys,
    wrapper: typeof wrapper === "string" ? readWrapper(pathOf(wrapper)) : wrapper,
    ontology: typeof ontology === "string" && isFile(ontology) ? readOntologyBundle(pathOf(ontology)) : ontology,
  };
}

/** JSON is YAML too. */
function readYaml(path: string, maxBytes: number): unknown {
  const text = decodeText(readUserFile(path, maxBytes));
  try {
    return (
      parse(text, (_, value) => value ?? undefined, { logLevel: "error", customTags: (tags) => [ZERO_LED, ...tags] }) ??
      {}
    );
  } catch (error) {
    throw new UsageError(`${path} is not valid YAML or JSON: ${messageOf(error).split(/:?\n/)[0]}. Correct it there.`);
  }
}

/** Checks a source whole: its keys, its wrapper or ontology, and that they agree. */
export function parseSource(document: unknown, what: string): SourceDefinition {
  const { detail, wrapper, ontology, text, minSuitability, ...given } = validate(sourceSchema, document, what);
  const start = given.data ? [given.data] : given.start;
  if (!start)
    throw faultIn("start", `${what}: "start" is missing. Give the first page's address, or a link under "data".`);
  const settings = withKeysInQuery({ ...given, start });
  if (given.data) return asLink(settings, Boolean(wrapper ?? ontology ?? detail), what);
  const stray = LINK_KEYS.find((key) => given[key] !== undefined);
  if (stray) throw faultIn(stray, `${what}: "${stray}" is for a source with "data". Take it out.`);
  const extraction = {
    ...parseExtractor({ wrapper, ontology, text, minSuitability }, what),
    detail: detail && { link: detail.link, ...parseExtractor(detail, `${what}, under "detail"`) },
  };
  const fault =
    fieldFault(settings, extraction) ?? secretFault(settings) ?? selectorFault(settings) ?? formFault(settings);
  if (fault) throw new UsageError(`${what}: ${fault}`);
  checkPlaceholders(settings, what);
  return { settings, extraction };
}

/** A link's fields are not known until it is read, so its run is what checks `address` and `key`. */
function asLink(settings: SourceSettings, isTaught: boolean, what: string): SourceDefinition {
  const fault =
    isTaught || settings.render || settings.body || settings.form
      ? '"data" takes the place of "start", a wrapper and an ontology, and is neither rendered nor posted to. Take those out.'
      : secretFault(settings);
  if (fault) throw new UsageError(`${what}: ${fault}`);
  checkPlaceholders(settings, what);
  return { settings: { ...settings, data: settings.start[0] }, extraction: {} };
}

function fieldFault({ address, key, volatile }: SourceSettings, extraction: Extraction): string | undefined {
  const { fields, list } = compileExtraction(extraction);
  for (const [setting, names = []] of Object.entries({ address, key, volatile })) {
    const unknown = names.find((name) => !fields.includes(name));
    if (unknown) return `"${setting}" names "${unknown}", which is not a field. The fields are: ${fields.join(", ")}.`;
  }
  const both = key?.find((name) => volatile?.includes(name));
  if (both) return `"${both}" is under both "key" and "volatile". A key must not change, so take it out of one.`;
  const link = extraction.detail?.link;
  if (link === undefined || list.fields.includes(link)) return undefined;
  return `"detail.link" names "${link}", which is not a field of the list. Its fields are: ${list.fields.join(", ")}.`;
}

function secretFault({ headers, cookies, query, notify }: SourceSettings): string | undefined {
  const texts = [...Object.values(headers), ...Object.values(cookies), ...Object.values(query), notify.webhook ?? ""];
  const names = texts.flatMap((text) => [...text.matchAll(SECRET_PLACEHOLDER)].map((match) => match[1] ?? ""));
  const foreign = names.find((name) => !name.startsWith("GEOGLEAN_SECRET_"));
  return foreign && `a source can quote only variables named GEOGLEAN_SECRET_…, so rename ${foreign}.`;
}

function formFault({ form, start, body, render }: SourceSettings): string | undefined {
  if (!form) return undefined;
  if (render || body !== undefined)
    return `"form" is sent as the page gives it, with no browser. Take out "${render ? "render" : "body"}".`;
  if (/\{(page|cursor)\}/.test(String(start)))
    return 'with "form", "start" is the page that has the form, and holds no {page} or {cursor}.';
  if (JSON.stringify(form).includes("${GEOGLEAN_SECRET_"))
    return 'a secret is not filled in under "form", since geoglean does not sign in to sites.';
  return undefined;
}

function selectorFault({ next, loadMore, render }: SourceSettings): string | undefined {
  if (loadMore && !render) return '"loadMore" works only with "render: true". Add that.';
  // A dotted JSON path is not always a selector.
  const selectors = [
    loadMore?.replaceAll(":has-text(", ":contains("),
    typeof next === "string" && !/^[\w@.-]+$/.test(next) && next,
  ];
  for (const selector of selectors) {
    try {
      if (selector) checkSelector(selector);
    } catch (error) {
      return `"${selector}" is not a CSS selector: ${messageOf(error)}.`;
    }
  }
  return undefined;
}

function checkPlaceholders({ start, body, paging }: SourceSettings, what: string): void {
  const refuse = (told: string, shown: string): never => {
    throw new InputError(`${what}: ${told}`, [{ path: "start", message: shown }]);
  };
  const asked = `${start} ${JSON.stringify(body)}`;
  if (asked.includes("{cursor}") !== Boolean(paging.cursor)) {
    refuse(
      '{cursor} in "start" or "body" and "paging.cursor" go together. Give both or neither.',
      `The source ${paging.cursor ? "needs" : "cannot fill in"} {cursor} in its address.`,
    );
  }
  if (asked.includes("${GEOGLEAN_SECRET_")) {
    refuse(
      'a secret is not filled in under "start" or "body". Put it under "query" or "headers".',
      "A secret cannot stand here.",
    );
  }
}
