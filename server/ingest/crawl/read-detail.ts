import {
  canonicalLink,
  holds,
  mentionsListing,
  plainWords,
  type Visited,
  whyForeign,
} from "../../crawl/detail-page.ts";
import { type DataRecord, type FieldValue, textsOf } from "../../model/record.ts";
import type { PageRequest } from "../../model/source/page-request.ts";
import { withoutSessionIds } from "../../model/source/session-ids.ts";
import type { Page } from "../../page/page.ts";
import type { Extracted } from "../kinds/extractor.ts";
import { timed } from "../stage-times.ts";
import { locateWhole, OF_DETAIL, OF_LIST } from "./locate-one.ts";
import type { Reader } from "./read-fetched.ts";

export interface Detailed extends Extracted {
  /** The page gave no record, and does not mention the listing. */
  isEmpty: boolean;
  /** The page is not this listing's, and nothing of it has been used. */
  isForeign?: boolean;
}

/** A list's record, with what its detail page adds. */
export function readDetail(reader: Reader, request: PageRequest, listed: DataRecord, page: Page): Detailed {
  const { detail } = reader.extraction;
  const { records = [], note, rejected } = timed("extract", () => detail?.extract(page)) ?? {};
  const visited: Visited = { listed, link: detail?.link ?? "", url: request.url, page };
  const isEmpty = !records.length && !mentionsListing(visited);
  const why = whyForeign(visited, records, reader.detailsMention ?? false);
  if (why) return { records: [listed], note: `${request.url} ${why}, and was not used.`, isEmpty, isForeign: true };
  if (!records.length) {
    return {
      records: [listed],
      note: note ?? `${page.url} has no details, so the list's record stands alone.`,
      rejected,
      isEmpty,
    };
  }
  const link = canonicalLink(visited, request.listedAt);
  const own = link ? { ...listed, [visited.link]: link } : listed;
  return { records: records.map((more) => merge(reader, own, withoutSessionIds(more), page)), note, rejected, isEmpty };
}

/**
 * The fuller of two values that agree stands, since lists cut values short. Otherwise the list's stands, and the detail
 * page's is kept beside it. The exception is an address: one that geocodes is never traded for one that does not.
 */
function merge(reader: Reader, listed: DataRecord, more: DataRecord, page: Page): DataRecord {
  const differing = Object.keys(more).filter(
    (field) => field in listed && wordsOf(listed[field]) !== wordsOf(more[field]),
  );
  const fuller = differing.filter((field) => holds(wordsOf(more[field]), wordsOf(listed[field])));
  const usual = withChoice(listed, more, differing, fuller);
  const addressFields = reader.settings.address;
  const disputed = differing.filter((field) => !addressFields || addressFields.includes(field));
  if (!disputed.length) return usual;
  const verdictOn = (record: DataRecord, beside?: Page): { status: string; reason: string } =>
    locateWhole(reader, record, beside).geocoding;
  const first = verdictOn(usual, page);
  // A fuller address that names another town shows that the list's pin would be wrong.
  if (
    first.status === "matched" ||
    (first.reason === "outside-town" && disputed.every((field) => fuller.includes(field)))
  )
    return usual;
  const others = fuller.filter((field) => !disputed.includes(field));
  const choices = [others, [...others, ...disputed]].map((chosen) => withChoice(listed, more, differing, chosen));
  return choices.find((record) => verdictOn(record).status === "matched") ?? usual;
}

/** Takes the `chosen` fields from the detail page. A value that the standing one does not hold is kept beside it. */
function withChoice(listed: DataRecord, more: DataRecord, differing: string[], chosen: string[]): DataRecord {
  const record = { ...listed, ...more };
  for (const field of differing) {
    const isChosen = chosen.includes(field);
    const [stands, other] = (isChosen ? [more[field], listed[field]] : [listed[field], more[field]]) as [
      FieldValue,
      FieldValue,
    ];
    record[field] = stands;
    if (!holds(wordsOf(stands), wordsOf(other))) record[field + (isChosen ? OF_LIST : OF_DETAIL)] = other;
  }
  return record;
}

function wordsOf(value: FieldValue | undefined): string {
  return plainWords(textsOf(value).join(" "));
}
