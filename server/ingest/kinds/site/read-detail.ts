import {
  canonicalLink,
  holds,
  mentionsListing,
  plainWords,
  type Visited,
  whyForeign,
} from "../../../crawl/detail-page.ts";
import type { PagePoint } from "../../../geocode/locate/page-points.ts";
import { type DataRecord, type FieldValue, textsOf } from "../../../model/record.ts";
import type { PageRequest } from "../../../model/source/page-request.ts";
import { withoutSessionIds } from "../../../model/source/session-ids.ts";
import type { Page } from "../../../page/page.ts";
import type { Known, Reply } from "../kind.ts";
import type { Site } from "./extractor.ts";
import { type Locating, locateWhole, OF_DETAIL, OF_LIST } from "./locate.ts";

export interface Detailed extends Omit<Reply, "follow"> {
  /** The page gave no record, and does not mention the listing. */
  isEmpty: boolean;
}

/** What a detail page adds to the list's record, or else that record alone. */
export function readDetail(site: Site & Known, request: PageRequest, listed: DataRecord, page: Page): Detailed {
  const { detail } = site.extraction;
  const { records = [], note, rejected } = detail?.extract(page) ?? {};
  const visited: Visited = { listed, link: detail?.link ?? "", url: request.url, page };
  const isEmpty = !records.length && !page.isDocument && !mentionsListing(visited);
  // A document does not expire as a listing's page does, and an agenda may well say that a case is withdrawn.
  const why = !page.isDocument && whyForeign(visited, records, site.detailsMention ?? false);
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
  const completes = link ? { ...listed, [visited.link]: link } : listed;
  return { records: records.map(withoutSessionIds), completes, note, rejected, isEmpty };
}

/**
 * The fuller of two values that agree stands, since lists cut values short. Otherwise the list's stands, and the detail
 * page's is kept beside it. The exception is an address: one that geocodes is never traded for one that does not.
 */
export function merge(site: Locating, listed: DataRecord, more: DataRecord, points?: PagePoint[]): DataRecord {
  const differing = Object.keys(more).filter(
    (field) => field in listed && wordsOf(listed[field]) !== wordsOf(more[field]),
  );
  const fuller = differing.filter((field) => holds(wordsOf(more[field]), wordsOf(listed[field])));
  const usual = withChoice(listed, more, differing, fuller);
  const addressFields = site.settings.address;
  const disputed = differing.filter((field) => !addressFields || addressFields.includes(field));
  if (!disputed.length) return usual;
  const verdictOn = (record: DataRecord, beside?: PagePoint[]): { status: string; reason: string } =>
    locateWhole(site, record, beside).geocoding;
  const first = verdictOn(usual, points);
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
