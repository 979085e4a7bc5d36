import { endOfBox, endOfLetteredPostcode, endOfPostcode, endOfUnit, postcodeKey } from "../../address/postal-parts.ts";
import {
  continues,
  endOfPart,
  keyAt,
  keysIn,
  startOfPart,
  startsWithDigit,
  type Token,
  textOf,
  tokenise,
} from "../../address/tokens.ts";
import type { Vocabulary } from "../../address/vocabulary.ts";
import type { Area } from "../index/areas.ts";
import type { Gazetteer } from "../index/gazetteer.ts";

export interface Query {
  gazetteer: Gazetteer;
  text: string;
  tokens: Token[];
  /** What has been made of the words from each token on. Every reading asks about the same ones. */
  items: (Item | undefined)[];
}

/** What the words after the street say. */
export interface Tail {
  namesTown: boolean;
  /** For each district that is named, the areas that have its name. */
  districts: Area[][];
  region?: string;
  postcode?: string;
  /** As it was written, in a form that only another country has. */
  foreignPostcode?: string;
  unit?: string;
  hasBox?: boolean;
  /** Words that are taken for another town's name. */
  elsewhere?: string;
  /** Words that are taken for a remark. */
  ignored?: string;
}

type Item = { from: number; to: number } & (
  | { kind: "town" | "country" | "postcode" | "foreignPostcode" | "unit" | "box" | "filler" | "label" | "unknown" }
  | { kind: "district"; areas: Area[] }
  | { kind: "region"; code: string }
);

export function queryOf(gazetteer: Gazetteer, text: string, tokens = tokenise(text)): Query {
  return { gazetteer, text, tokens, items: tokens.map(() => undefined) };
}

/** The query as far as a token. */
export function queryUpTo({ gazetteer, text, tokens }: Query, to: number): Query {
  return queryOf(gazetteer, text, tokens.slice(0, to));
}

/** Reads the tokens from one to the end as unit, district, town, state and postcode, in any order. */
export function readTail(query: Query, from: number): Tail {
  const { gazetteer, text, tokens } = query;
  const items = readItems(query, from);
  const tail: Tail = { namesTown: items.some(({ kind }) => kind === "town"), districts: [] };
  for (const [at, item] of items.entries()) {
    if (item.kind === "town") continue;
    const written = textOf(text, tokens, item.from, item.to);
    if (item.kind === "district") tail.districts.push(item.areas);
    else if (item.kind === "region") tail.region = item.code;
    else if (item.kind === "postcode") tail.postcode = postcodeKey(written, gazetteer.vocabulary);
    else if (item.kind === "foreignPostcode") tail.foreignPostcode = written;
    else if (item.kind === "unit") tail.unit = tail.unit ? `${tail.unit} ${written}` : written;
    else if (item.kind === "box") tail.hasBox = true;
    else if (item.kind === "label" && at === 0) tail.unit = written;
    else if (item.kind === "unknown" && isAnotherTown(query, items, at))
      tail.elsewhere ??= textOfPart(query, item, from);
    else if (item.kind === "unknown") tail.ignored ??= written;
  }
  return tail;
}

/** The words from a token on that say which town is meant, without any unit or postcode. */
export function townWordsFrom(query: Query, from: number): string {
  const items = readItems(query, from).filter(({ kind }) => /^(town|district|region|unknown)$/.test(kind));
  return items.map((item) => textOf(query.text, query.tokens, item.from, item.to)).join(", ");
}

/** In capitals, where the rest is not. */
export function isWrittenAsCode({ text, tokens }: Query, at: number): boolean {
  return /^[A-Z]{2}$/.test(textOf(text, tokens, at, at + 1)) && /\p{Ll}/u.test(text);
}

export function tailKindAt(query: Query, at: number): Item["kind"] {
  return readItem(query, at).kind;
}

/** What the words at a token are, if they are understood, so that a street may end before them without a comma. */
export function tailAt(query: Query, at: number): Item["kind"] | undefined {
  const { kind } = readItem(query, at);
  const { directions, types } = query.gazetteer.vocabulary;
  const word = keyAt(query.tokens, at);
  // "Main St N" and "Route 9" do not end before the N or the 9.
  if (kind === "label" && (directions.has(word) || isRouteNumber(query, at))) return undefined;
  return kind === "unknown" || (kind === "region" && types.has(word)) ? undefined : kind;
}

function isRouteNumber({ gazetteer: { vocabulary }, tokens }: Query, at: number): boolean {
  const before = keyAt(tokens, at - 1);
  return /^(highway|route)$/.test(vocabulary.types.get(before) ?? "") || !vocabulary.types.has(before);
}

function readItems(query: Query, from: number): Item[] {
  const items: Item[] = [];
  for (let at = from; at < query.tokens.length; ) {
    const item = readItem(query, at);
    const last = items.at(-1);
    // A name's own words may look like anything: "São Sebastião do Paraíso", "Port Washington".
    const goesOn = last?.kind === "unknown" && continues(query.tokens, at);
    if (goesOn && (item.kind === "unknown" || item.kind === "district"))
      items[items.length - 1] = { ...last, to: item.to };
    // A district's name may only start a longer one: "Estrela Dalva" is not Estrela.
    else if (
      last?.kind === "district" &&
      item.kind === "unknown" &&
      query.tokens[at]?.gap === " " &&
      isLongerName(query, item)
    )
      items[items.length - 1] = { kind: "unknown", from: last.from, to: item.to };
    else items.push(item);
    at = item.to;
  }
  return items;
}

function isLongerName(query: Query, item: Item): boolean {
  return !isRemark(query, item) && query.tokens[item.to]?.opensPart === true;
}

function readItem(query: Query, from: number): Item {
  query.items[from] ??= itemAt(query, from);
  return query.items[from];
}

function itemAt(query: Query, from: number): Item {
  const {
    gazetteer: { vocabulary, localities },
    tokens,
  } = query;
  const word = keyAt(tokens, from);
  const postcodeEnd = endOfPostcode(tokens, from, vocabulary);
  // A form's row of zeros or nines stands for no postcode.
  if (postcodeEnd) return { kind: /^(0+|9+)$/.test(word) ? "filler" : "postcode", from, to: postcodeEnd };
  const foreignEnd = endOfLetteredPostcode(tokens, from);
  if (foreignEnd) return { kind: "foreignPostcode", from, to: foreignEnd };
  const locality =
    startsWithDigit(word) || word === "#" ? undefined : localities.at(tokens, from, endOfPart(tokens, from));
  const region = vocabulary.regions.at(tokens, from);
  // In "New York, New York", the second is the state; it does no harm to read it as the town.
  if (locality && locality.to >= (region?.to ?? 0)) {
    const { value, to } = locality;
    return value === "town" ? { kind: "town", from, to } : { kind: "district", areas: value, from, to };
  }
  const isRegion = region && (!continues(tokens, region.to) || isPostal(tokens, region.to, vocabulary));
  const unitEnd = endOfUnit(tokens, from, vocabulary);
  if (isRegion && !(unitEnd && keyAt(tokens, from + 1).length < 4))
    return { kind: "region", code: region.value, from, to: region.to };
  const boxEnd = endOfBox(tokens, from, vocabulary);
  if (boxEnd) return { kind: "box", from, to: boxEnd };
  if (unitEnd) return { kind: "unit", from, to: unitEnd };
  const country = vocabulary.countryNames.at(tokens, from);
  if (country) return { kind: "country", from, to: country.to };
  if (isShortPostcode(tokens, from, vocabulary, localities.postcodes)) return { kind: "postcode", from, to: from + 1 };
  const filler = vocabulary.phrases.fillers.at(tokens, from);
  // A filler leads on to something, so the last word of "Northby, ON" is a province.
  if (filler && vocabulary.regionsAbroad.has(word) && (!continues(tokens, filler.to) || isWrittenAsCode(query, from)))
    return { kind: "region", code: word, from, to: from + 1 };
  if (filler) return { kind: "filler", from, to: filler.to };
  // "NULL", "Apt NULL"
  const empty = vocabulary.phrases.units.at(tokens, from)?.to ?? from;
  if (vocabulary.words.placeholders.has(keyAt(tokens, empty))) return { kind: "filler", from, to: empty + 1 };
  const isLabel =
    /\d/.test(word) || (word.length === 1 && !(vocabulary.directions.has(word) && continues(tokens, from + 1)));
  return { kind: isLabel ? "label" : "unknown", from, to: from + 1 };
}

function isPostal(tokens: Token[], at: number, vocabulary: Vocabulary): boolean {
  return /\d/.test(keyAt(tokens, at)) || vocabulary.countryNames.at(tokens, at) !== undefined;
}

/** `2101`, once a spreadsheet has dropped the zero of 02101. */
function isShortPostcode(tokens: Token[], at: number, vocabulary: Vocabulary, known: Map<string, Area>): boolean {
  const word = keyAt(tokens, at);
  return /^\d{3,7}$/.test(word) && known.has(postcodeKey(word, vocabulary));
}

/**
 * Unknown words are another town unless something shows otherwise: this town's name stands clear of them, or they
 * look like a building or a street.
 */
function isAnotherTown(query: Query, items: Item[], at: number): boolean {
  const { tokens, gazetteer } = query;
  const { directions, words } = gazetteer.vocabulary;
  const item = items[at] as Item;
  const [before, after] = [items[at - 1], items[at + 1]];
  if (isRemark(query, item) || followsRemarkOpener(query, item)) return false;
  if (after?.kind === "town" && continues(tokens, after.from)) {
    const last = keyAt(tokens, item.to - 1);
    return directions.has(last) || words.townPrefixes.has(last);
  }
  if (before?.kind === "town") {
    const isTownsState = gazetteer.vocabulary.countries.every(({ regions }) => !regions);
    // "Köln-Altstadt", "Milano MI"
    if (isTownsState && (tokens[item.from]?.gap === "-" || keyAt(tokens, item.from).length === 2)) return false;
    return continues(tokens, item.from) || !(isTownsState || tokens[item.from]?.gap.includes("("));
  }
  const isAfterPostal = items.slice(0, at).some(({ kind }) => kind === "region" || kind === "country");
  // "Southby (Northby)" and "Southby, near Northby" are not Northby.
  const isAside = ({ from }: Item): boolean =>
    tokens[startOfPart(tokens, from)]?.gap.includes("(") === true || words.nearby.has(keyAt(tokens, from - 1));
  return !isAfterPostal && !items.some((other) => other.kind === "town" && !isAside(other));
}

function isRemark({ gazetteer, tokens }: Query, { from, to }: Item): boolean {
  const { sureTypes, words, typeFirst } = gazetteer.vocabulary;
  const keys = keysIn(tokens, from, to);
  if (keys.some((key) => words.venues.has(key) || words.between.has(key))) return true;
  const isNamed = keys.length > 1 || (continues(tokens, from) && startsWithDigit(keyAt(tokens, from - 1)));
  if (isNamed && sureTypes.has(keys.at(typeFirst ? 0 : -1) ?? "")) return true;
  // Towns are named after the same things as parks are, but not in the same town.
  return keys.length > 1 && gazetteer.places.find(keys).some(({ penalty }) => penalty === 0);
}

/** `c/o Jane Roe`, `Attn: Billing`, `Bairro Alto`. */
function followsRemarkOpener({ gazetteer, tokens }: Query, { from }: Item): boolean {
  const isAttached = continues(tokens, from) || tokens[from]?.gap.includes(":");
  return [0, 1, 2].some((back) => {
    const to = gazetteer.vocabulary.phrases.remarkOpeners.at(tokens, from - back)?.to ?? -1;
    return to > from || (to === from && isAttached);
  });
}

/** With the town's own name, where they stand together: "West Northby". */
function textOfPart({ text, tokens, gazetteer }: Query, item: Item, limit: number): string {
  const isTown = (at: number): boolean => gazetteer.localities.at(tokens, at, at + 1)?.value === "town";
  const from = item.from > limit && continues(tokens, item.from) && isTown(item.from - 1) ? item.from - 1 : item.from;
  return textOf(text, tokens, from, continues(tokens, item.to) && isTown(item.to) ? item.to + 1 : item.to);
}
