import { ordinalDigits } from "./house-number.ts";
import { COUNTRIES } from "./languages/countries.ts";
import { continues, hasDigit, keyAt, startsWithDigit, type Token } from "./tokens.ts";
import type { Vocabulary } from "./vocabulary.ts";

// Each reader takes the token at which a part may start, and gives the token after the part.

const MAX_POSTCODE_TOKENS = 3;

/** `Suite 4`, `Apt No. 3-B`, `#410`, `4th floor`, `Unit508`, `rear`. */
export function endOfUnit(tokens: Token[], at: number, vocabulary: Vocabulary): number | undefined {
  const { units, bareUnits } = vocabulary.phrases;
  const word = keyAt(tokens, at);
  if (!mayOpenPart(word, vocabulary)) return undefined;
  if (vocabulary.words.floors.has(keyAt(tokens, at + 1)) && continues(tokens, at + 1)) {
    const isLabelled = startsWithDigit(keyAt(tokens, at + 2)) && continues(tokens, at + 2);
    const isOrdinal = vocabulary.numerals.has(word) || ordinalDigits(word, vocabulary);
    if (isOrdinal || (word.length <= 2 && startsWithDigit(word) && !isLabelled)) return at + 2;
  }
  const unit = units.at(tokens, at);
  const labelled = unit && endOfLabel(tokens, unit.to, vocabulary);
  if (labelled) return labelled;
  const joined = !startsWithDigit(word) && hasDigit(word) && /^([a-z]{2,})\d+$/.exec(word)?.[1];
  return joined && units.has(joined) ? at + 1 : bareUnits.at(tokens, at)?.to;
}

/** `PO Box 12`, `RR 2 Box 76E`. */
export function endOfBox(tokens: Token[], at: number, vocabulary: Vocabulary): number | undefined {
  const { boxes } = vocabulary.phrases;
  const word = keyAt(tokens, at);
  if (startsWithDigit(word) || !mayOpenPart(word, vocabulary)) return undefined;
  // A rural route may be written "Route 2" or "RR2", and is known by the box after it.
  if (/^(route|rte|rt|rr\d+|hcr?\d+)$/.test(word)) {
    const next = startsWithDigit(keyAt(tokens, at + 1)) ? at + 2 : at + 1;
    if (/^(box|rr)$/.test(keyAt(tokens, next))) return endOfBox(tokens, next, vocabulary);
  }
  const box = boxes.at(tokens, at);
  const to = box && endOfLabel(tokens, box.to, vocabulary);
  if (!to) return undefined;
  const isRoute = !/box|bx/.test(keyAt(tokens, box.to - 1));
  if (!isRoute) return /^[a-d]$/.test(keyAt(tokens, to)) && continues(tokens, to) ? to + 1 : to;
  return endOfBox(tokens, to, vocabulary) ?? (keyAt(tokens, to) === "box" ? to + 1 : to);
}

/** Whether a word may start a house number, a unit or a box. */
export function mayOpenPart(word: string, vocabulary: Vocabulary): boolean {
  return hasDigit(word) || vocabulary.openers.has(word);
}

export function endOfPostcode(tokens: Token[], at: number, vocabulary: Vocabulary): number | undefined {
  let written = keyAt(tokens, at);
  if (!hasDigit(written)) return undefined;
  let found: number | undefined;
  for (let to = at + 1; to <= at + MAX_POSTCODE_TOKENS; to++) {
    for (const { postcode } of vocabulary.countries) if (postcode.test(written)) found = to;
    if (!continues(tokens, to)) break;
    written += ` ${keyAt(tokens, to)}`;
  }
  return found;
}

/** A British or a Canadian postcode, which nothing else in an address looks like. */
export function endOfLetteredPostcode(tokens: Token[], at: number): number | undefined {
  const word = keyAt(tokens, at);
  if (!hasDigit(word) || !/^[a-z]{1,2}\d/.test(word)) return undefined;
  const isLettered = (text: string): boolean => [COUNTRIES.GB, COUNTRIES.CA].some((one) => one?.postcode.test(text));
  const whole = `${word} ${keyAt(tokens, at + 1)}`;
  // "B2 1st floor"
  if (continues(tokens, at + 1) && isLettered(whole) && !/ (1st|2nd|3rd|\dth|\dfl)$/.test(whole)) return at + 2;
  return isLettered(word) ? at + 1 : undefined;
}

/** The form in which postcodes are compared: `2101`, `02101` and `02101-4410` are one. */
export function postcodeKey(written: string, vocabulary: Vocabulary): string {
  const length = vocabulary.countries[0]?.postcodeLength;
  const code = written.replace(/\.0+$/, "").replace(/\W/g, "").toUpperCase();
  if (!length || !/^\d+$/.test(code)) return code;
  const area = /^(\d{3,5})-\d{4}$/.exec(written)?.[1] ?? code;
  return area.padStart(length, "0").slice(0, length);
}

/** The number or letter of a unit or box: `4`, `No. 4`, `C-800`, `106 D`, `501 and 502`. */
function endOfLabel(tokens: Token[], from: number, vocabulary: Vocabulary): number | undefined {
  const at = vocabulary.words.numberMarks.has(keyAt(tokens, from)) && isLabel(tokens[from + 1]) ? from + 1 : from;
  const first = tokens[at];
  if (!first || first.gap.includes(",") || !(isLabel(first) || vocabulary.numerals.has(first.key))) return undefined;
  let to = at + 1;
  while (continues(tokens, to)) {
    const { key, gap } = tokens[to] as Token;
    if (/^[-/.]$/.test(gap) && isLabel(tokens[to])) to++;
    else if (to === at + 1 && first.key.length <= 2 && !hasDigit(first.key) && /^\d+$/.test(key)) to++;
    else if (to === at + 1 && vocabulary.words.floors.has(key) && ordinalDigits(first.key, vocabulary)) to++;
    else if (vocabulary.words.and.has(key) && startsWithDigit(keyAt(tokens, to + 1))) to += 2;
    else if (/^[a-z]$/.test(key) && !continues(tokens, to + 1)) to++;
    else break;
  }
  return to;
}

function isLabel(token: Token | undefined): boolean {
  return token !== undefined && (/^[a-z]{1,2}$/.test(token.key) || hasDigit(token.key));
}
