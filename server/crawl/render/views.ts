import { groupBy } from "../../lib/group-by.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { FetchedPage } from "../../model/source/page-request.ts";
import { type Page, readPage } from "../../page/page.ts";

const PICTURE = /^data:|\.(gif|png|jpe?g|webp|avif|svg)(\?|$)/i;

/** The states in which a rendered page was saved, or any other page as its one state. */
export function viewsOf({ url, bytes, headers }: FetchedPage): Page[] {
  const starts = headers.views ?? [0];
  return starts.map((start, index) => readPage(url, bytes.subarray(start, starts[index + 1]), headers.contentType));
}

/** The records of a page's states, each once and as it was last seen: a card may be filled in after it is drawn. */
export function joinViews(views: DataRecord[][], volatile: string[] = []): DataRecord[] {
  if (views.length < 2) return views.flat();
  const later = new Map<string | undefined, string[][]>();
  const kept = views.toReversed().map((records) => {
    const rows = records.map((record) => ({ record, texts: steadyTexts(record, volatile) }));
    const fresh = rows.filter(
      ({ texts }) => !later.get(texts[0])?.some((other) => texts.every((text) => isAmong(text, other))),
    );
    for (const [first, group] of groupBy(fresh, ({ texts }) => texts[0])) {
      later.set(first, [...(later.get(first) ?? []), ...group.map(({ texts }) => texts)]);
    }
    return fresh.map(({ record }) => record);
  });
  return kept.reverse().flat();
}

/** What tells a record from another while its page changes. A picture may load at any time. */
export function steadyTexts(record: DataRecord, volatile: string[] = []): string[] {
  const texts = Object.entries(record).flatMap(([field, value]) => (volatile.includes(field) ? [] : textsOf(value)));
  const words = texts.filter((text) => !PICTURE.test(text));
  return words.length ? words : textsOf(record);
}

function isAmong(text: string, others: string[]): boolean {
  const start = /^(.+?)\s*(…|\.{3})$/.exec(text)?.[1];
  return others.some((other) => other === text || (start !== undefined && other.startsWith(start)));
}
