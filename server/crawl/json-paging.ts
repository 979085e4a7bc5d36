import type { Claims } from "../model/source/list-page.ts";
import { isJsonObject, type Json } from "../page/embedded-json.ts";

/** A value in a reply's envelope. `key` is in lower case, without punctuation; `path` is as the reply spells it. */
export interface Entry {
  path: string;
  key: string;
  value: Json;
}

const MAX_DEPTH = 4;
// Any other part, such as `facets` or `summary`, has totals of its own.
const ENVELOPE =
  /^(meta(data)?|pag(e|es|er|ing|ination|einfo|emeta)|links?|cursors?|info|next|total|results?|response|data|d|hits)$/;
/** The surest first. */
const TOTALS = [
  /^(recordsfiltered|numbermatched|numfound|nb?hits|odatacount|totalvalue)$/,
  /^total(count|results?|records|items|elements|hits|entries|rows|features|size)(count)?$|^recordstotal$/,
  /^total$/,
  /^(results?|records?|items?)?count$/,
];
const PAGE_COUNT = /^(total|num|nb|max|numberof)?pages$|^(pagecount|pagestotal|lastpage|maxpage)$/;
const HAS_MORE = /^(has(more|next)(pages?|results|items)?|more|exceededtransferlimit)$/;
const IS_LAST = /^(is)?last(page)?$/;
const NEXT = /^(odata)?next(page)?(url|uri|link|href|number|offset|start|cursor|token)?$|^(endcursor|after)$/;

/** The values that stand around a reply's records. */
export function envelopeOf(json: Json, path: string[] = []): Entry[] {
  if (!isJsonObject(json) || path.length >= MAX_DEPTH) return [];
  const entries = Object.entries(json);
  const rows = Math.max(...entries.slice(0, 100).map(([, value]) => longestList(value)));
  return entries.flatMap(([name, value]): Entry[] => {
    const [key, here] = [plainKey(name), [...path, name]];
    // `{"next": {"href": …}}` and `{"total": {"value": …}}` read as one key.
    const above = plainKey(path.at(-1) ?? "");
    const own = {
      path: here.join("."),
      key: /^(next|total)$/.test(above) || above + key === "pagestotal" ? above + key : key,
      value,
    };
    if (key === "links" && Array.isArray(value)) {
      const link = value.find((each) => isJsonObject(each) && each.rel === "next");
      return isJsonObject(link) ? [{ ...own, key: "nexthref", value: link.href ?? null }] : [];
    }
    if (!isJsonObject(value)) return [own];
    // ArcGIS's GeoJSON has its flag here.
    if (key === "properties" && "exceededTransferLimit" in value) return envelopeOf(value, here);
    return ENVELOPE.test(key) || (rows > 0 && longestList(value) === rows) ? envelopeOf(value, here) : [];
  });
}

/** `pageNumber` counts from 1. */
export function jsonClaims(envelope: Entry[], rows: number, pageNumber: number): Claims {
  const numberAt = (keys: RegExp, least: number): number | undefined =>
    envelope
      .flatMap(({ key, value }) => (keys.test(key) && /^\d+$/.test(String(value)) ? Number(value) : []))
      .find((count) => count >= least);
  const flagAt = (keys: RegExp): boolean | undefined =>
    envelope.find(({ key, value }) => keys.test(key) && typeof value === "boolean")?.value as boolean | undefined;
  const pages = numberAt(PAGE_COUNT, 1);
  const lastFlag = flagAt(IS_LAST);
  const hasMore = flagAt(HAS_MORE) ?? (lastFlag === undefined ? undefined : !lastFlag);
  return {
    total: TOTALS.map((keys) => numberAt(keys, Math.max(rows, 1))).find(Boolean),
    pages,
    isLast: pages === undefined ? (hasMore === false ? true : undefined) : pageNumber >= pages,
    hasMore,
  };
}

/** The entries that may say what comes next, a link before a number or a token. A null among them says "nothing". */
export function nextEntries(envelope: Entry[]): Entry[] {
  const isLink = ({ value }: Entry): number => Number(looksLikeLink(value));
  return envelope.filter(({ key }) => NEXT.test(key)).sort((a, b) => isLink(b) - isLink(a));
}

export function looksLikeLink(value: Json): boolean {
  return typeof value === "string" && /^(https?:|[/?])|\?\w+=/.test(value);
}

/** The value at a dotted path, such as `meta.next`. */
export function entryAt(json: Json, path: string): Entry {
  const child = (value: unknown, key: string): unknown => (value as Record<string, unknown> | undefined)?.[key];
  const value = (child(json, path) ?? path.split(".").reduce(child, json) ?? null) as Json;
  return { path, key: plainKey(path.split(".").at(-1) ?? ""), value };
}

export function plainKey(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

function longestList(json: Json, depth = MAX_DEPTH): number {
  if (Array.isArray(json)) return json.length;
  if (!isJsonObject(json) || !depth) return 0;
  return Object.values(json).reduce<number>((most, value) => Math.max(most, longestList(value, depth - 1)), 0);
}
