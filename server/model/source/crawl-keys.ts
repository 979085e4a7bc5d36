import { z } from "zod";
import { searchForm } from "./search-form.ts";

const texts = z.record(z.string(), z.coerce.string());

/** The keys of a source that say how its pages are found and asked for. */
export const crawlKeys = {
  next: z.union([z.boolean(), z.string()], "must be true, false, a CSS selector or a JSON path").default(true),
  paging: z
    .strictObject({
      from: z.int().default(1),
      step: z.int().min(1).default(1),
      cursor: z.string().optional(),
      total: z.boolean().optional(),
    })
    .prefault({}),
  match: z.string().optional(),
  documents: z
    .union([z.boolean(), z.string().trim().min(1)], "must be true, false, or words that the wanted links have")
    .optional(),
  body: z.union([z.string(), z.record(z.string(), z.unknown())], "must be form text or a JSON object").optional(),
  form: searchForm.optional(),
  headers: texts.default({}),
  cookies: texts.default({}),
  query: texts.default({}),
  render: z.boolean().default(false),
  loadMore: z.string().optional(),
};
