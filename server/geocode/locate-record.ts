import { rememberRecent } from "../lib/collections.ts";
import { type DataRecord, textsOf } from "../model/record.ts";
import { type ColumnName, keyOfName, readColumnName } from "../model/town/column-names.ts";
import { MAX_ADDRESS_LENGTH, MAX_FIELD_LENGTH } from "../model/town/geocoding.ts";
import type { Page } from "../page/page.ts";
import { geocode } from "./geocode.ts";
import type { Gazetteer } from "./index/gazetteer.ts";
import { groupNearby, type Point } from "./index/geometry.ts";
import { atBlurredPoint } from "./locate/blurred-point.ts";
import { atBarePoint } from "./locate/own-point.ts";
import { type PagePoint, pointInRecord, pointsOf } from "./locate/page-points.ts";
import { fromMentions, type Located, PROPERTY_TYPES } from "./prose/from-mentions.ts";
import { geoparse } from "./prose/geoparse.ts";
import { withPhrases } from "./read/fields.ts";
import { unmatched } from "./score/decide.ts";
import { SAME_PLACE_METRES } from "./score/penalties.ts";
import { weighPoint } from "./score/weigh-point.ts";

/** Of all the text of one record, in characters. */
const MAX_PROSE_LENGTH = 100_000;
const ADDRESS_FIELD = /^(site|street|full)?(address|addr|street|location|endereco|direccion|adresse|anschrift)1?$/;
const HAS_NO_PLACE = /\b(on-?line|virtual|remote|video|zoom|webinar|tb[acd]|to be|various|citywide)|https?:/i;

const fieldNames = new Map<string, ColumnName | undefined>();

/** Geocodes a record's address fields or, with none named, the address in its text. Its page may give coordinates. */
export function locateRecord(
  gazetteer: Gazetteer,
  record: DataRecord,
  options: { addressFields?: string[]; page?: Page | PagePoint[]; point?: Point; blurMetres?: number } = {},
): Located {
  const { addressFields, page, blurMetres } = options;
  const located = addressFields?.length ? fromFields(gazetteer, record, addressFields) : fromProse(gazetteer, record);
  const isDoor = located.geocoding.status === "matched" && located.geocoding.location.precision === "door";
  const own = options.point ?? pointInRecord(record);
  const bare = own && !blurMetres && lacksAddress(located) && atBarePoint(gazetteer, own);
  if (bare) return { ...located, geocoding: bare };
  const point = own ?? (page && !isDoor ? pointBeside(gazetteer, page, located.query) : undefined);
  if (point && blurMetres) return { ...located, geocoding: atBlurredPoint(gazetteer, located, point, blurMetres) };
  return point ? { ...located, geocoding: weighPoint(gazetteer, located.query, located.geocoding, point) } : located;
}

/** Joins the parts of an address with commas, but a house number to its street with a space. */
export function joinAddress(parts: string[]): string {
  if (parts.length === 1) return (parts[0] as string).trim();
  const filled = parts.map((part) => part.trim()).filter(Boolean);
  const runsOn = (at: number): boolean =>
    (at === 1 && /^\d[\w/ -]{0,7}$/.test(filled[0] ?? "")) ||
    (at === 2 && /^\d/.test(filled[0] ?? "") && /^[NSEW]{1,2}$/i.test(filled[1] ?? ""));
  return filled.reduce((all, part, at) => all + (runsOn(at) ? " " : ", ") + part, "").slice(2);
}

function fromFields(gazetteer: Gazetteer, record: DataRecord, fields: string[]): Located {
  const query = joinAddress(withPhrases(record, fields, gazetteer.vocabulary));
  if (query.length > MAX_FIELD_LENGTH) return tooLong(query);
  const geocoding = geocode(gazetteer, query);
  if (!/^(too-long|unknown-street|unknown-place)$/.test(geocoding.reason)) return { query, geocoding };
  // The field may be a sentence with an address in it.
  const mentions = geoparse(query, { gazetteer }).filter(({ type }) => PROPERTY_TYPES.includes(type));
  const inner = fromMentions(gazetteer, query, mentions);
  return inner.geocoding.status === "matched" ? { query, geocoding: inner.geocoding } : { query, geocoding };
}

function tooLong(text: string): Located {
  return { query: `${text.slice(0, MAX_ADDRESS_LENGTH - 1)}…`, geocoding: unmatched("too-long") };
}

/** The shortest values are searched first, as far as the limit allows, and the result says what was not. */
function fromProse(gazetteer: Gazetteer, record: DataRecord): Located {
  const texts = withPhrases(record, Object.keys(record), gazetteer.vocabulary);
  let room = MAX_PROSE_LENGTH;
  const unread = new Set(
    texts
      .toSorted((a, b) => a.length - b.length)
      .filter(({ length }) => {
        room -= length;
        return room < 0;
      }),
  );
  const located = inProse(gazetteer, record, texts.filter((text) => !unread.has(text)).join("\n"));
  const [first] = unread;
  if (first === undefined) return located;
  const { query, geocoding } = located.query ? located : tooLong(first);
  const note = `the record is over ${MAX_PROSE_LENGTH} characters long, and its longest text was not searched`;
  return { query, geocoding: { ...geocoding, evidence: [...geocoding.evidence, { note, penalty: 0 }] } };
}

function inProse(gazetteer: Gazetteer, record: DataRecord, text: string): Located {
  const mentions = geoparse(text, { gazetteer });
  const isLocated = mentions.some(({ type }) => type !== "postcode" && type !== "phone");
  // What a person must review is the address, however little it looks like one, and never a phone number.
  const named = isLocated
    ? undefined
    : Object.keys(record).find((field) => isAddressField(field) && textsOf(record[field]).length);
  if (named) return fromFields(gazetteer, record, [named, ...Object.keys(record).filter(holdsTown)]);
  const located = fromMentions(
    gazetteer,
    text,
    mentions.filter(({ type, geocoding }) => type !== "phone" || geocoding?.status !== "unmatched"),
  );
  const town = Object.keys(record).flatMap((field) => (holdsTown(field) ? textsOf(record[field]) : []));
  const missing = town.filter((part) => !located.query.includes(part));
  if (!located.query || missing.length === 0 || located.geocoding.reason === "several-addresses") return located;
  const query = joinAddress([located.query, ...missing]);
  const geocoding = geocode(gazetteer, query);
  return geocoding.reason === "too-long" && located.geocoding.status === "matched" ? located : { query, geocoding };
}

function isAddressField(field: string): boolean {
  return ADDRESS_FIELD.test(keyOfName(field));
}

function holdsTown(field: string): boolean {
  const named = rememberRecent(fieldNames, field, () => readColumnName(field));
  return named?.isOwn === true && !named.isLoose && (named.meaning === "town" || named.meaning === "postcode");
}

/** A town or a postcode is no address. `Online` or `TBD` says that there is no place, whatever point stands by it. */
function lacksAddress({ query, geocoding }: Located): boolean {
  return /^(no-address|postcode-only|phone-only)$/.test(geocoding.reason) && !HAS_NO_PLACE.test(query);
}

/** The page's coordinates for this address, if the address stands with one point only. */
function pointBeside({ town, ruler }: Gazetteer, page: Page | PagePoint[], query: string): Point | undefined {
  const start = query.split(/, (?!\d)/)[0];
  const points = start
    ? (Array.isArray(page) ? page : pointsOf(page, town.country)).flatMap(({ points, text }) =>
        holds(text, start) ? points : [],
      )
    : [];
  return groupNearby(ruler, points, (point) => point, SAME_PLACE_METRES).length === 1 ? points[0] : undefined;
}

/** `112 Mill Rd` does not hold `12 Mill Rd`. */
function holds(text: string, address: string): boolean {
  const at = text.indexOf(address);
  return at >= 0 && !/\d/.test(text.charAt(at - 1) + text.charAt(at + address.length));
}
