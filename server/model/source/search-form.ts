import { z } from "zod";

export const MAX_SEARCH_VALUES = 1000;
const MAX_FIELDS = 200;

const name = z.string().min(1).max(500);
const text = z.union([z.string().max(2000), z.number().transform(String)], "must be text");
const values = z.preprocess(
  (given) => (Array.isArray(given) ? given : [given]),
  z
    .array(text)
    .transform((all) => [...new Set(all.map((value) => value.trim()).filter(Boolean))])
    .pipe(
      z
        .array(z.string())
        .min(1, "must have a value")
        .max(MAX_SEARCH_VALUES, `may have at most ${MAX_SEARCH_VALUES} values`),
    ),
);

/** How the search form on each start page is filled in. What is not named here is sent as the site gives it that day. */
export const searchForm = z.strictObject({
  fields: z
    .record(
      name,
      z.union([text, z.boolean(), z.array(text).max(MAX_SEARCH_VALUES)], "must be text, true, false or a list"),
    )
    .refine((fields) => Object.keys(fields).length <= MAX_FIELDS, `may name at most ${MAX_FIELDS} fields`)
    .default({}),
  each: z
    .record(name, values)
    .refine((each) => Object.keys(each).length === 1, "must name one field, with its list of values")
    .optional(),
  button: name.optional(),
});

export type SearchForm = z.output<typeof searchForm>;
export type Answers = SearchForm["fields"];

/**
 * How to come to a page that has no address of its own. Nothing here belongs to a session, so the page can be asked for
 * again after a restart. Its request's `url` only names it, as `/search#zip=01234&page=2` does.
 */
export interface Walk {
  start: { url: string; body?: string };
  /** The start page's form is sent first, with this beside the source's own `fields`. */
  search?: Record<string, string>;
  /** Where the page before led, if it led to an address. */
  to?: { url: string; body?: string };
}
