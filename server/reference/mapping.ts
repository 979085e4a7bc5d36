import { parse } from "yaml";
import { z } from "zod";
import { MEGABYTE, readUserFile } from "../lib/files.ts";
import { validate } from "../lib/validate.ts";
import { messageOf, UsageError } from "../model/errors.ts";
import { MEANINGS } from "../model/town/meanings.ts";
import { REFERENCE_ROLES } from "../model/town/reference.ts";
import { decodeText } from "../page/decode.ts";

const MAX_MAPPING_BYTES = MEGABYTE;

const name = z.string().trim().min(1);

const overrides = z.strictObject({
  role: z.enum(REFERENCE_ROLES).optional(),
  name: name.max(60).optional(),
  columns: z.partialRecord(z.enum(MEANINGS), z.string()).optional(),
  crs: name.optional(),
  encoding: name.optional(),
});

/** What a user may say about the town and its files: the mapping file, and the API's `mapping` field. */
const mappingSchema = overrides.extend({
  region: name.optional(),
  files: z.record(z.string(), overrides).optional(),
  leaveOut: z.array(z.string()).optional(),
  aliases: z
    .strictObject({
      streets: z.record(name, name).optional(),
      places: z.record(name, name).optional(),
      towns: z.array(name).optional(),
    })
    .optional(),
});

export type Mapping = z.output<typeof mappingSchema>;

export function readMapping(path: string): Mapping {
  const text = decodeText(readUserFile(path, MAX_MAPPING_BYTES));
  return checkMapping(parseMapping(text, path), path);
}

/** The API takes a mapping as the text of a form's field. */
export function mappingFromText(text: string): Mapping {
  return checkMapping(parseMapping(text, "The mapping"), "The mapping");
}

export function checkMapping(value: unknown, subject: string): Mapping {
  return validate(mappingSchema, value, subject);
}

/** Every value is read as text, so that a column or a street may be called `1` or `No`. */
function parseMapping(text: string, subject: string): unknown {
  try {
    return parse(text, { schema: "failsafe" }) ?? {};
  } catch (error) {
    throw new UsageError(`${subject} is not valid YAML or JSON: ${messageOf(error)}`);
  }
}
