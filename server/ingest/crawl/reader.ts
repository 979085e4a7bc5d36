import { LRUCache } from "lru-cache";
import { digest } from "../../lib/digest.ts";
import type { Run } from "../../model/source/run.ts";
import { secretsOf } from "../../model/source/secrets.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import { listDecisions } from "../../store/features/decisions.ts";
import { getRun, listRuns, setRunExtraction } from "../../store/runs/runs.ts";
import { readExtraction, saveExtraction } from "../../store/sources/sources.ts";
import { referenceBounds } from "../../store/town/reference.ts";
import type { Context } from "../context.ts";
import { type Definition, definitionOf, fieldsIn, settingsInForce } from "../definition.ts";
import { pageOrDocument } from "../documents.ts";
import type { Known, Lookups, ReplyReader } from "../kinds/kind.ts";
import { kindOf, type StoredByKind } from "../kinds/kinds.ts";
import { localeOf } from "../locale.ts";
import { type KeyRule, keyRuleOf } from "../publish/identity.ts";

/** All that a thread needs to read a run's pages and to locate their records. It is plain data, sent with each page. */
export interface Reader extends Known {
  runId: number;
  sourceId: number;
  settings: SourceSettings;
  extractionId: number;
  locale: string;
  /** A digest of the three above, by which a thread knows that it has compiled them already. */
  key: string;
  rule: KeyRule;
  /** These are hidden in what is read, since a site may echo them. */
  secrets: string[];
  /** The reference and the decisions, as they stood when this was opened. */
  referenceRevision?: string;
  decisionsKey: string;
}

const compiled = new LRUCache<string, ReplyReader>({ max: 100 });

export async function openReader(
  { db, settings: installation }: Pick<Context, "db" | "settings">,
  run: Run,
): Promise<Reader> {
  const { settings, extractionId } = run;
  const [definition, locale] = [await definitionOf(db, run), await localeOf(db, settings)];
  const rule = ruleOf(definition);
  return {
    runId: run.id,
    sourceId: run.sourceId,
    settings,
    extractionId,
    locale,
    key: digest(definition, locale),
    rule,
    volatile: rule.volatile,
    country: (await readSetting(db, "town"))?.country,
    secrets: secretsOf(settings, installation.secrets),
    referenceRevision: await readSetting(db, "referenceRevision"),
    decisionsKey: digest(await listDecisions(db)),
  };
}

export async function replyReaderOf(sql: Sql, reader: Reader): Promise<ReplyReader> {
  const { key, settings, locale } = reader;
  const found =
    compiled.get(key) ?? kindOf(settings).open(settings, (await definitionOf(sql, reader)).extraction, locale);
  compiled.set(key, found);
  return found;
}

/** A run, and what its pages are read with. */
export interface Crawl {
  run: Run;
  reader: Reader;
  lastGoodRunId: number | null;
}

export async function openCrawl(context: Context, runId: number): Promise<Crawl> {
  const run = await getRun(context.db, runId);
  const [lastGood] = await listRuns(context.db, run.sourceId, 1, ["published"]);
  return { run, reader: await openReader(context, run), lastGoodRunId: lastGood?.id ?? null };
}

/** Keeps what a reply has taught for the rest of the run, and brings the reader up to it. */
export async function adopt(sql: Sql, reader: Reader, extraction: StoredByKind): Promise<void> {
  const extractionId = await saveExtraction(sql, reader.sourceId, extraction, "given");
  await setRunExtraction(sql, reader.runId, extractionId);
  const definition = { settings: reader.settings, extraction };
  Object.assign(reader, { extractionId, key: digest(definition, reader.locale), rule: ruleOf(definition) });
}

export function lookupsFor(sql: Sql, { sourceId }: Pick<Reader, "sourceId">): Lookups {
  return {
    pageOf: ({ url, bytes, headers }) => pageOrDocument(sql, url, bytes, headers.contentType),
    townBounds: () => referenceBounds(sql),
    async lastStored(): Promise<unknown> {
      const [last] = await listRuns(sql, sourceId, 1, ["published"]);
      return last && readExtraction(sql, last.extractionId);
    },
  };
}

function ruleOf(definition: Definition): KeyRule {
  return keyRuleOf(settingsInForce(definition), fieldsIn(definition));
}
