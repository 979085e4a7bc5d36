import { z } from "zod";
import { validate } from "../../../lib/validate.ts";
import { UsageError } from "../../../model/errors.ts";
import { listOf } from "../../../model/source/source.ts";
import { builtInBundle, builtInOntologies, MAX_FILE_BYTES, type OntologyBundle } from "../../../ontology/bundle.ts";
import { fieldsOf, parseWrapper } from "../../../wrapper/wrapper.ts";
import type { ExtractorSpec } from "./extractor.ts";

/** How a page is read. A source file names files; the API and the database hold their contents. */
export const extractorKeys = {
  wrapper: z.unknown().optional(),
  ontology: z.unknown().optional(),
  text: listOf(z.string()).optional(),
  minSuitability: z.number().min(0).max(1).optional(),
};

export type ExtractorKeys = z.output<z.ZodObject<typeof extractorKeys>>;

const bundleSchema = z.strictObject({
  version: z.literal(1).default(1),
  main: z.string(),
  files: z.record(z.string(), z.string().max(MAX_FILE_BYTES)).default({}),
});

/** Checks that the keys go together. It opens no file that they name, since they may come through the API. */
export function parseExtractor(keys: ExtractorKeys, what: string): ExtractorSpec {
  const spec = {
    wrapper: keys.wrapper === undefined ? undefined : parseWrapper(keys.wrapper, what),
    ontology: keys.ontology === undefined ? undefined : parseBundle(keys.ontology, what),
    text: keys.text,
    minSuitability: keys.minSuitability,
  };
  const fault = faultOf(spec);
  if (fault) throw new UsageError(`${what}: ${fault}`);
  return spec;
}

function parseBundle(given: unknown, what: string): OntologyBundle {
  if (typeof given !== "string") return validate(bundleSchema, given, `${what}, under "ontology"`);
  const bundle = builtInBundle(given);
  if (bundle) return bundle;
  throw new UsageError(
    `${what}: there is no ontology "${given.slice(0, 100)}". The built-in ones are ${builtInOntologies().join(", ")}.`,
  );
}

function faultOf({ wrapper, ontology, text, minSuitability }: ExtractorSpec): string | undefined {
  if (!wrapper && !ontology) return '"wrapper" is missing. Name a file that `learn` wrote, or give "ontology" instead.';
  if (wrapper && minSuitability !== undefined) return '"minSuitability" is for a source with no wrapper. Take it out.';
  if (!wrapper || !ontology)
    return text && '"text" hands a wrapper\'s fields to an ontology, so it needs both of them.';
  const fields = fieldsOf(wrapper);
  const choices = `The wrapper's fields are: ${fields.join(", ")}.`;
  if (!text)
    return `with both "wrapper" and "ontology", "text" must name the fields that the ontology reads. ${choices}`;
  const unknown = text.find((field) => !fields.includes(field));
  return unknown === undefined ? undefined : `"text" names "${unknown}", which is not a field. ${choices}`;
}
