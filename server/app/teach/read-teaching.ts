import { z } from "zod";
import {
  type Cells,
  type Field,
  MAX_LESSON_EXAMPLES,
  MAX_LESSON_FIELDS,
  MAX_LESSON_PAGES,
  type Teaching,
} from "../../contract/teaching.ts";
import { MAX_RECORD_DEPTH } from "../../wrapper/wrapper.ts";

const id = z
  .string()
  .regex(/^[a-z\d]\w{0,63}$/)
  .refine((text) => !(text in Object.prototype));
const offset = z.int().min(0).optional();

function upTo<T>(most: number, what: string, item: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(item).max(most, `holds more than ${most} ${what}, which is the limit`);
}

function fieldsSchema(depth: number): z.ZodType<Field[]> {
  const field = z.object({
    id,
    name: z.string().trim().min(1).max(100),
    was: z.string().optional(),
    kind: z.enum(["text", "link", "list", "table", "group"]),
    fields: (depth > 1 ? fieldsSchema(depth - 1) : tooDeep).optional(),
  });
  return upTo(MAX_LESSON_FIELDS, "fields", field).refine(
    (fields) => new Set(fields.map(({ name }) => name)).size === fields.length,
    "has two fields of one name: rename one",
  );
}

function cellsSchema(depth: number): z.ZodType<Cells> {
  const cells = (depth > 1 ? cellsSchema(depth - 1) : tooDeep).optional();
  return z.record(id, z.array(z.object({ text: z.string().optional(), start: offset, end: offset, cells })));
}

const tooDeep = z.never(`is nested more than ${MAX_RECORD_DEPTH} deep, which is the limit`);

const lesson = z.object({
  pages: upTo(MAX_LESSON_PAGES, "pages", id),
  fields: fieldsSchema(MAX_RECORD_DEPTH),
  examples: upTo(
    MAX_LESSON_EXAMPLES,
    "examples",
    z.object({ page: id, cells: cellsSchema(MAX_RECORD_DEPTH), rejected: z.boolean().optional() }),
  ),
  ontology: z.string().optional(),
});

export const teachingSchema: z.ZodType<Teaching> = z.object({
  list: lesson,
  detail: lesson.extend({ link: id }).optional(),
  address: z.array(z.string()).optional(),
  source: z.string().optional(),
});
