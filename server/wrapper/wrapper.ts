import { z } from "zod";
import { messageOf, UsageError } from "../model/errors.ts";
import type { DataRecord } from "../model/record.ts";
import { TIDYINGS, type Tidying } from "../page/view.ts";
import { compileJsonPath } from "./rules/json-path.ts";
import { regexOf } from "./rules/shapes.ts";
import { compileXPath } from "./rules/xpath.ts";

export const WRAPPER_VERSION = 1;
/** Far more than any listing needs: a shop, its branches and their hours make three. */
export const MAX_RECORD_DEPTH = 8;

/** What is learned from examples. It is plain JSON, and never runs code. */
export interface Wrapper {
  version: typeof WRAPPER_VERSION;
  /** The records that the page shows. */
  record?: ObjectPattern;
  /** The records in the page's JSON. Beside `record`, they only add fields that the page does not show. */
  json?: JsonPattern;
  /** What is tidied on a page before `record` reads it. */
  tidy?: Tidying[];
  /** For a page of one record: classes that all the taught pages had around their values. */
  landmarks?: string[];
  /** It was taught on PDF or Word documents. */
  documents?: true;
  examples: TaughtPage[];
}

export interface TaughtPage {
  page: string;
  records: DataRecord[];
  /** Things on the page that look like records and are not. */
  not?: DataRecord[];
}

export interface ObjectPattern {
  /** Without it there is one object, as on a detail page. */
  each?: Boundary;
  fields: FieldPattern[];
  /** An object with fewer of its own fields is dropped. */
  minFields: number;
}

/**
 * What one object is: an `element` that the rules find, a `run` of siblings from one such node to the next, the
 * siblings `between` two of them, or a `sequence` of field matches that ends when a field comes round again.
 */
export interface Boundary {
  extent: "element" | "run" | "between" | "sequence";
  rules: Rule[];
  /** An object is dropped if one of these finds anything in it. */
  unless?: Rule[];
}

export type FieldPattern = ValuePattern | NestedPattern;

export interface NestedPattern extends ObjectPattern {
  name: string;
}

export interface ValuePattern {
  name: string;
  /** The caption or column header that the examples had. Repair looks for it. */
  label?: string;
  /** The first rule that finds a value gives it. A list takes the values of them all. */
  rules: Rule[];
  /** `all` makes a list, `distinct` a list without repeats, and `joined` one value of all the parts. */
  take?: "all" | "distinct" | "joined";
  /** The value lies outside the record: the nearest one `above` it, or the first on the `page`. */
  from?: "above" | "page";
  /** Puts a space between neighbouring elements, which the site's style sheet sets apart. */
  spaced?: boolean;
  /** Closes up a word that wrapped at its hyphen. */
  closed?: boolean;
  /** Placeholders, such as "n/a", that stand for no value. */
  blanks?: string[];
}

/** With neither `path` nor `regex`, a rule reads the whole object. */
export interface Rule {
  /** An XPath, from the object. */
  path?: string;
  /** A regular expression over the object's tags and text. Its first group is the place. */
  regex?: string;
  /** Reads this attribute of the element, in place of its text. */
  attribute?: string;
  /** A regular expression over the text that was found. Its first group is the value. */
  text?: string;
  /** A regular expression for what stands between the items of a list. */
  split?: string;
  /** Resolves the value against the page's address. */
  link?: boolean;
}

export interface JsonPattern {
  /** A JSONPath to the objects. */
  path: string;
  fields: JsonFieldPattern[];
  minFields: number;
  /** The field whose value pairs an object with a visible record. */
  joinOn?: string;
}

export interface JsonFieldPattern {
  name: string;
  /** JSONPaths from the object. The values of several are joined. */
  paths: string[];
  separator?: string;
  text?: string;
  list?: boolean;
  /** Makes each value a nested object. */
  fields?: JsonFieldPattern[];
}

export function parseWrapper(json: unknown, name: string): Wrapper {
  const version = typeof json === "object" && json !== null && "version" in json ? json.version : undefined;
  if (typeof version === "number" && version > WRAPPER_VERSION) {
    throw new UsageError(`${name} is a wrapper of version ${version}, made by a later geoglean. Upgrade geoglean.`);
  }
  const result = wrapperSchema().safeParse(json);
  if (result.success) return result.data;
  const cause = version === undefined ? "it has no version" : describeIssue(result.error.issues);
  throw new UsageError(`${name} is not a valid wrapper: ${cause}. Correct it, or make it again with "geoglean learn".`);
}

/** The names of a record's top-level fields, in order. */
export function fieldsOf(wrapper: Wrapper): string[] {
  const fields = [...(wrapper.record?.fields ?? []), ...(wrapper.json?.fields ?? [])];
  return [...new Set(fields.map((field) => field.name))];
}

export function isNested(field: FieldPattern): field is NestedPattern {
  return "fields" in field;
}

/** Of a choice's branches, the one that came closest to fitting says most. */
function describeIssue(issues: z.core.$ZodIssue[], within: PropertyKey[] = []): string {
  const issue = issues[0] as z.core.$ZodIssue;
  const path = [...within, ...issue.path];
  const closest = issue.code === "invalid_union" && issue.errors.toSorted((a, b) => a.length - b.length)[0];
  if (closest) return describeIssue(closest, path);
  return path.length ? `at ${path.join(".")}, ${issue.message}` : issue.message;
}

function compiling(compile: (source: string) => unknown): z.ZodString {
  return z.string().superRefine((source, refinement) => {
    try {
      compile(source);
    } catch (error) {
      refinement.addIssue({ code: "custom", message: messageOf(error) });
    }
  });
}

/** A schema that holds itself, down to the depth limit. */
function nesting<T>(make: (inner: z.ZodType<T>) => z.ZodType<T>): z.ZodType<T> {
  let schema: z.ZodType<T> = z.never({ error: `fields are nested more than ${MAX_RECORD_DEPTH} deep` });
  for (let depth = 0; depth < MAX_RECORD_DEPTH; depth++) schema = make(schema);
  return schema;
}

function wrapperSchema(): z.ZodType<Wrapper> {
  const name = z.string().min(1);
  const flag = z.boolean().optional();
  const minFields = z.int().min(1);
  const regex = compiling(regexOf).optional();
  const jsonPath = compiling(compileJsonPath);
  const rules = z.array(
    z.strictObject({
      path: compiling(compileXPath).optional(),
      regex,
      attribute: name.optional(),
      text: regex,
      split: regex,
      link: flag,
    }),
  );
  const each = z
    .strictObject({ extent: z.enum(["element", "run", "between", "sequence"]), rules, unless: rules.optional() })
    .optional();
  const value = z.strictObject({
    name,
    label: z.string().optional(),
    rules,
    take: z.enum(["all", "distinct", "joined"]).optional(),
    from: z.enum(["above", "page"]).optional(),
    spaced: flag,
    closed: flag,
    blanks: z.array(z.string()).optional(),
  });
  const field = nesting<FieldPattern>((inner) =>
    z.union([value, z.strictObject({ name, each, fields: z.array(inner).min(1), minFields })]),
  );
  const jsonField = nesting<JsonFieldPattern>((inner) =>
    z.strictObject({
      name,
      paths: z.array(jsonPath).min(1),
      separator: z.string().optional(),
      text: regex,
      list: flag,
      fields: z.array(inner).optional(),
    }),
  );
  const records = z.array(
    nesting<DataRecord>((inner) => z.record(name, z.union([z.string(), z.array(z.string()), inner, z.array(inner)]))),
  );
  return z
    .strictObject({
      version: z.literal(WRAPPER_VERSION),
      record: z.strictObject({ each, fields: z.array(field).min(1), minFields }).optional(),
      json: z
        .strictObject({ path: jsonPath, fields: z.array(jsonField).min(1), minFields, joinOn: name.optional() })
        .optional(),
      tidy: z.array(z.enum(TIDYINGS)).optional(),
      landmarks: z.array(name).optional(),
      documents: z.literal(true).optional(),
      examples: z.array(z.strictObject({ page: z.string(), records, not: records.optional() })),
    })
    .refine((wrapper) => wrapper.record || wrapper.json, 'it has neither "record" nor "json"');
}
