import type { Outcome, Preview, PreviewRecord, Teaching } from "../../contract/teaching.ts";
import { linkResolver } from "../../crawl/links.ts";
import { writeRecordsXml } from "../../formats/records/records-xml.ts";
import { pointsOf } from "../../geocode/locate/page-points.ts";
import { unlessMisread } from "../../ingest/kinds/site/locate.ts";
import { locatingPart } from "../../ingest/kinds/site/ontology-extractor.ts";
import { inPool, LEARNING } from "../../ingest/threads.ts";
import type { DataRecord } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import { type Locating, locateAll } from "../geocoding/look-up.ts";
import { guessAddressFields } from "./addresses.ts";
import { type Studied, studyTeaching } from "./study.ts";

export const MAX_PREVIEW_RECORDS = 1000;

interface Whole extends PreviewRecord {
  page: Page;
  /** What its detail page gave, if that is open. */
  more?: DataRecord;
}

/** What a crawl would make of the open pages. */
export const previewTeaching = inPool(import.meta.url, preview, LEARNING);

async function preview(sql: Sql, teaching: Teaching): Promise<Preview> {
  const { list, detail } = await studyTeaching(sql, teaching);
  const searched = [...list.searched, ...(detail?.searched ?? [])];
  const wholes = wholeRecords(teaching, list, detail);
  const address = await addressOf(sql, teaching.address ?? (searched.length ? [] : undefined), wholes);
  const pages = [...new Set(wholes.map(({ page }) => page))];
  return {
    list: outcomeOf(list),
    detail: detail && outcomeOf(detail),
    records: await locate(sql, wholes, address, address.length ? [] : searched),
    address,
    xml: writeRecordsXml(
      pages.map((page) => ({
        page: page.url,
        records: wholes.flatMap((one) => (one.page === page ? [one.record] : [])),
      })),
    ),
  };
}

function outcomeOf({ found, pattern, fault, remarks, questions }: Studied): Outcome {
  return {
    found: found.slice(0, MAX_PREVIEW_RECORDS),
    isPartial: found.length > MAX_PREVIEW_RECORDS,
    pattern,
    fault,
    remarks,
    questions: questions?.filter((question) => question.found < MAX_PREVIEW_RECORDS),
  };
}

/** As in a crawl, a detail page's values are added to those of the record that links to it. */
function wholeRecords(teaching: Teaching, list: Studied, detail: Studied | undefined): Whole[] {
  const open = new Map(list.pages.map(({ id, page }) => [id, { page, resolve: linkResolver(page) }]));
  return list.found.slice(0, MAX_PREVIEW_RECORDS).flatMap(({ page: id, cells }, found): Whole[] => {
    const { page, resolve } = open.get(id) ?? {};
    if (!page || !resolve) return [];
    const record = list.records[found] ?? {};
    const link = resolve(cells[teaching.detail?.link ?? ""]?.[0]?.text ?? "");
    const linked = detail?.pages.find((other) => other.link === link || other.page.url === link);
    const rows = [...(detail?.found.keys() ?? [])].filter((n) => detail?.found[n]?.page === linked?.id);
    if (!linked || !rows.length) return [{ found, record, page }];
    return rows.map((details) => {
      const more = detail?.records[details];
      return { found, details, more, record: { ...record, ...more }, page: linked.page };
    });
  });
}

async function addressOf(sql: Sql, address: string[] | undefined, wholes: Whole[]): Promise<string[]> {
  const fullestFirst = wholes.toSorted((a, b) => Number(Boolean(b.more)) - Number(Boolean(a.more)));
  const records = fullestFirst.map(({ record }) => record);
  if (address) return address.filter((name) => records.some((record) => Object.hasOwn(record, name)));
  return guessAddressFields(records, (await readSetting(sql, "town"))?.country ?? "US");
}

async function locate(sql: Sql, wholes: Whole[], address: string[], searched: string[]): Promise<PreviewRecord[]> {
  const town = await readSetting(sql, "town");
  const needsDetails = wholes.some(
    ({ more }) => more && (!address.length || address.some((name) => Object.hasOwn(more, name))),
  );
  const ready = town ? wholes.filter(({ more }) => more || !needsDetails) : [];
  const asked = ready.map(({ record, page }): Locating => {
    const { part, addressFields = address } = locatingPart(record, searched);
    return { record: part, addressFields, page: pointsOf(page, town?.country ?? "") };
  });
  const answers = asked.length ? await locateAll(sql, asked) : [];
  const located = new Map(ready.map((whole, at) => [whole, answers[at] && unlessMisread(whole.record, answers[at])]));
  return wholes.map((whole) => ({
    found: whole.found,
    details: whole.details,
    record: whole.record,
    located: located.get(whole),
  }));
}
