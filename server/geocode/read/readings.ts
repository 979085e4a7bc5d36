import { type NumberReading, readHouseNumber, withLooseLetter } from "../../address/house-number.ts";
import { isOtherNumber } from "../../address/other-numbers.ts";
import { endOfBox, endOfUnit, mayOpenPart } from "../../address/postal-parts.ts";
import { continues, endOfPart, keyAt, keysIn, startsWithDigit, textOf } from "../../address/tokens.ts";
import type { Evidence } from "../../model/town/geocoding.ts";
import { numberingOf } from "../index/numbering.ts";
import { PENALTY } from "../score/penalties.ts";
import { crossingReadings } from "./crossing-readings.ts";
import type { Reading } from "./reading.ts";
import { MAX_STREET_TOKENS, streetEnds, streetStarts } from "./street-bounds.ts";
import type { Query } from "./tail.ts";
import { weighWordsAround } from "./words-around.ts";

const MAX_NUMBERS = 6;
const MAX_LIKELY_RANGE = 20;

export function readingsOf(query: Query): Reading[] {
  const readings = [...numberedReadings(query), ...crossingReadings(query)];
  for (const reading of readings) {
    const around = weighWordsAround(query, { from: reading.from, to: reading.tailAt });
    if (around.length) reading.evidence = [...reading.evidence, ...around];
  }
  return readings;
}

function numberedReadings(query: Query): Reading[] {
  const { tokens, gazetteer } = query;
  const readings: Reading[] = [];
  const doubts: Evidence[] = [];
  let unit: string | undefined;
  for (let at = 0, count = 0; at < tokens.length && count < MAX_NUMBERS; at++) {
    if (!mayOpenPart(keyAt(tokens, at), gazetteer.vocabulary)) continue;
    const boxEnd = endOfBox(tokens, at, gazetteer.vocabulary);
    if (boxEnd) {
      at = boxEnd - 1;
      continue;
    }
    // "#12 Mill Rd" is a house, where "#12, 40 Mill Rd" is a flat.
    const unitEnd = count === 0 || gazetteer.vocabulary.numberFirst ? endOfUnit(tokens, at, gazetteer.vocabulary) : 0;
    if (unitEnd && !(at === 0 && keyAt(tokens, 0) === "#" && mayOpenStreet(query, unitEnd))) {
      // The label in "Unit 3/45 Mill Rd" runs on into the house number.
      const runsOn = count === 0 && /^[-/]$/.test(tokens[unitEnd - 1]?.gap ?? "") && opensName(query, unitEnd);
      const to = runsOn ? unitEnd - 1 : unitEnd;
      if (count === 0) unit = textOf(query.text, tokens, at, to);
      at = to - 1;
      continue;
    }
    const number = readNumberOrBlock(query, at);
    if (!number) continue;
    const isOther = isOtherNumber(tokens, at, number, gazetteer.vocabulary);
    for (const reading of [...(isOther ? [] : withLeadingFlat(query, at, number)), ...afterStreet(query, at, number)]) {
      reading.unit ??= unit;
      // Only a street's type shows that a later number starts an address, and is no flat or postcode.
      const isUnsure = doubts.length > 0 && !reading.streets[0]?.some((key) => gazetteer.vocabulary.sureTypes.has(key));
      if (doubts.length)
        reading.evidence = [...doubts, ...reading.evidence, ...(isUnsure ? [UNTYPED_LATER_STREET] : [])];
      readings.push(reading);
    }
    const isListed = gazetteer.vocabulary.words.and.has(keyAt(tokens, number.to)) || !mayOpenStreet(query, number.to);
    if (
      gazetteer.vocabulary.numberFirst &&
      !isListed &&
      !isOther &&
      !doubts.length &&
      startsWithDigit(keyAt(tokens, at))
    ) {
      doubts.push({ note: `an earlier number, ${number.value}, is passed over`, penalty: PENALTY.strayNumber });
    }
    count++;
    at = number.to - 1;
  }
  return readings;
}

function mayOpenStreet({ tokens }: Query, at: number): boolean {
  return continues(tokens, at) && !/^\d+$/.test(keyAt(tokens, at));
}

function opensName(query: Query, at: number): boolean {
  return continues(query.tokens, at) && !readHouseNumber(query.tokens, at, query.gazetteer.vocabulary);
}

/** In some countries `3/45 Mill Rd` and `1205-45 Mill Rd` are flats at number 45. */
function withLeadingFlat(query: Query, at: number, number: NumberReading): Reading[] {
  const { tokens, gazetteer } = query;
  const usual = beforeStreet(query, at, number);
  const mayLead = number.afterHyphen && gazetteer.vocabulary.countries[0]?.unitLeads;
  const house = mayLead && readHouseNumber(tokens, at + 1, gazetteer.vocabulary);
  if (!house) return usual;
  const { first, last } = numberingOf(number, false);
  const isRange = tokens[at + 1]?.gap !== "/" && last > first && last - first <= MAX_LIKELY_RANGE;
  const asFlat = { note: `${first} is taken for a flat`, penalty: isRange ? PENALTY.rangeAsFlat : 0 };
  const asHouse = isRange ? [] : [{ note: `${first} is more likely a flat`, penalty: PENALTY.flatAsHouse }];
  const unit = textOf(query.text, tokens, at, at + 1);
  return [
    ...beforeStreet(query, at + 1, house).map((reading) => ({ ...reading, from: at, unit, evidence: [asFlat] })),
    ...usual.map((reading) => ({ ...reading, evidence: asHouse })),
  ];
}

/** `12xx` stands for the 1200 block. */
function readNumberOrBlock({ tokens, gazetteer }: Query, at: number): (NumberReading & { isBlock?: true }) | undefined {
  const word = keyAt(tokens, at);
  if (word.endsWith("xx") && /^\d+xx$/.test(word)) {
    return {
      value: Number(word.replace("xx", "00")),
      afterHyphen: "",
      suffix: "",
      prefix: "",
      to: at + 1,
      isBlock: true,
    };
  }
  return readHouseNumber(tokens, at, gazetteer.vocabulary);
}

/** `12 Mill Rd`, `100 block of Mill Rd`. */
function beforeStreet(query: Query, at: number, number: NumberReading & { isBlock?: true }): Reading[] {
  const { tokens, gazetteer } = query;
  const { vocabulary } = gazetteer;
  // The 43 of "12 W 43 St" and the 9 of "Route 9" belong to a street's name.
  const before = continues(tokens, at) ? keyAt(tokens, at - 1) : "";
  if ((vocabulary.directions.has(before) && before !== "no") || vocabulary.words.routes.has(before)) return [];
  if (!vocabulary.numberFirst && at > 0) return [];
  const block = vocabulary.phrases.blocks.at(tokens, number.to);
  const kind = block || number.isBlock ? "block" : "address";
  const evidence = vocabulary.numberFirst ? [] : [UNUSUAL_ORDER];
  const lettered = withLooseLetter(number, tokens);
  const variants: (NumberReading & { unit?: string })[] = [block ? { ...number, to: block.to } : number];
  if (
    lettered &&
    !vocabulary.directions.has(lettered.suffix) &&
    (vocabulary.typeFirst || !vocabulary.sureTypes.has(keyAt(tokens, lettered.to)))
  ) {
    variants.push(lettered);
  }
  // "12 & 14 Mill Rd"
  const listed =
    vocabulary.words.and.has(keyAt(tokens, number.to)) && readHouseNumber(tokens, number.to + 1, vocabulary);
  if (listed && opensName(query, listed.to)) variants.push({ ...number, to: listed.to });
  // "12 Apt 3 Mill Rd", "12 Rear Mill Rd", but not "12 Tower Rd" or "12 Upper Mill Rd".
  const unitEnd = endOfUnit(tokens, number.to, vocabulary);
  const last = keyAt(tokens, (unitEnd ?? 0) - 1);
  if (unitEnd && !vocabulary.sureTypes.has(last) && !vocabulary.words.townPrefixes.has(last))
    variants.push({ ...number, to: unitEnd, unit: textOf(query.text, tokens, number.to, unitEnd) });
  // "12 NULL Mill Rd"
  if (vocabulary.words.placeholders.has(keyAt(tokens, number.to))) variants.push({ ...number, to: number.to + 1 });
  const readings: Reading[] = [];
  for (const variant of variants) {
    for (const to of streetEnds(query, variant.to)) {
      if (isOnlyTown(query, variant.to, to)) continue;
      const streets = [keysIn(tokens, variant.to, to)];
      readings.push({ kind, number: variant, streets, from: at, tailAt: to, unit: variant.unit, evidence });
    }
  }
  return readings;
}

/** "12, Northby" is not on Northby Terrace. "12 Northby, Northby" is, and so is "12 Northby" with nothing after it. */
function isOnlyTown({ tokens, gazetteer: { localities, vocabulary } }: Query, from: number, to: number): boolean {
  const isTown = (at: number): boolean => localities.at(tokens, at, endOfPart(tokens, at))?.value === "town";
  if (vocabulary.sureTypes.has(keyAt(tokens, to - 1)) || (continues(tokens, from) && to === tokens.length))
    return false;
  const found = localities.at(tokens, from, to);
  return found?.value === "town" && found.to === to && !tokens.some((_, at) => at >= to && isTown(at));
}

/** `Rua do Moinho, 12`. */
function afterStreet(query: Query, at: number, number: NumberReading): Reading[] {
  const { tokens, gazetteer } = query;
  const { vocabulary } = gazetteer;
  const mark = keyAt(tokens, at - 1);
  // The N of "Rua N, 40" is the street's name.
  const isMarked =
    vocabulary.words.numberMarks.has(mark) && mark !== "#" && !(at === 2 && vocabulary.types.has(keyAt(tokens, 0)));
  const to = isMarked ? at - 1 : at;
  if (vocabulary.numberFirst && !isLastWordOfAddress(query, at, number)) return [];
  const evidence = vocabulary.numberFirst ? [UNUSUAL_ORDER] : [];
  const variant = withLooseLetter(number, tokens) ?? number;
  const starts = vocabulary.numberFirst ? [0] : streetStarts(query, to);
  return starts.map((from) => ({
    kind: "address",
    number: variant,
    streets: [keysIn(tokens, from, to)],
    from,
    tailAt: variant.to,
    evidence,
  }));
}

/** `Mill Rd 12`, as a spreadsheet's columns may be ordered. */
function isLastWordOfAddress({ tokens, gazetteer: { vocabulary } }: Query, at: number, number: NumberReading): boolean {
  const type = vocabulary.sureTypes.get(keyAt(tokens, at - 1));
  const isShort = keyAt(tokens, at).length < 5 && at <= MAX_STREET_TOKENS;
  return (
    type !== undefined &&
    type !== "highway" &&
    isShort &&
    !startsWithDigit(keyAt(tokens, 0)) &&
    !continues(tokens, number.to)
  );
}

const UNTYPED_LATER_STREET = { note: "no street type follows the later number", penalty: PENALTY.strayNumber };
const UNUSUAL_ORDER = { note: "the number is on the unusual side of the street's name", penalty: PENALTY.unusualOrder };
