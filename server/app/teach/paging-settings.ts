import { z } from "zod";
import { pagingOf } from "../../crawl/paging.ts";
import { type SourceSettings, sourceSettings } from "../../model/source/source.ts";
import type { Studied } from "./study.ts";

/** How a person at the Teach screen says where a list starts and how it goes on. */
export const pagingSchema = z.strictObject({
  start: sourceSettings.shape.start,
  next: z.union([z.boolean(), z.string()]).optional(),
  paging: z.strictObject({ from: z.int(), step: z.int().min(1) }).optional(),
  render: z.boolean().optional(),
  loadMore: z.string().optional(),
  documents: sourceSettings.shape.documents,
  form: sourceSettings.shape.form.nullable().describe("Null takes away that of the source that is being taught again"),
});

type Given = z.output<typeof pagingSchema>;
type Paging = Pick<SourceSettings, keyof Given | "body" | "match">;

const COUNTS_ROWS = /(offset|start|skip|from|first)\w*[=/]\{page\}/i;

/** What was given, over the settings of the source that is being taught again. */
export function pagingSettings(given: Given, list: Studied, old?: SourceSettings): Paging {
  const template = given.start.find((url) => url.includes("{page}") && !old?.start.includes(url));
  return {
    start: given.start,
    next: given.next ?? old?.next ?? true,
    paging: { from: 1, step: 1, ...old?.paging, ...(given.paging ?? (template && seriesOf(template, list))) },
    render: given.render ?? old?.render ?? false,
    loadMore: given.loadMore ?? old?.loadMore,
    documents: given.documents ?? old?.documents,
    match: old?.match,
    form: given.form === null ? undefined : (given.form ?? old?.form),
    body: given.form ? undefined : old?.body,
  };
}

/** A series begins at the number that the taught address has in place of `{page}`, and goes up as that page does. */
function seriesOf(template: string, { pages, found, records }: Studied): { from: number; step: number } {
  const [before = "", after = ""] = template.split("{page}");
  const numberIn = (url = ""): number | undefined => {
    const digits =
      url.startsWith(before) && url.endsWith(after) ? url.slice(before.length, url.length - after.length) : "";
    return /^\d+$/.test(digits) ? Number(digits) : undefined;
  };
  const taught = pages.find(({ link }) => numberIn(link) !== undefined) ?? pages[0];
  if (!taught) return { from: 1, step: 1 };
  const own = records.filter((_, n) => found[n]?.page === taught.id);
  const request = { kind: "list", url: taught.link } as const;
  const paged = pagingOf({ request, page: taught.page, records: own }, { next: true, paging: { from: 1, step: 1 } });
  const second = paged.guessed ? undefined : numberIn(paged.next?.url);
  const countsRows = COUNTS_ROWS.test(template);
  const from = numberIn(taught.link) ?? (countsRows || second === 1 ? 0 : 1);
  return { from, step: Math.max(1, second === undefined ? (countsRows ? own.length : 1) : second - from) };
}
