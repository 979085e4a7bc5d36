import { isTag } from "domhandler";
import { findAddresses } from "../../address/find-addresses.ts";
import { parseAddress } from "../../address/parse-address.ts";
import { firstIndexWhere } from "../../lib/collections.ts";
import type { Town } from "../../model/town/reference.ts";
import type { Span, VisibleText } from "../../page/visible-text.ts";
import { type Line, MAX_LINE_LENGTH, typedBlocks } from "./address-blocks.ts";

/** Room for a suite, a town, a state and a postcode after the street. */
const MAX_TAIL_LINES = 4;
/** "440 Hall of Fame Avenue" or "Hauptstraße 5", after any caption: more than the finder of addresses in prose accepts. */
const STREET_LINE = /^(?:[^:\d]{1,25}: ?)?(\d+\S*,? \p{L}[^:]*|\p{L}[^:]* \d+\S*)$/u;
const BARE_NAME = /^\p{Lu}[\p{L}'.-]*(( \p{Ll}{1,4})?,? \p{Lu}[\p{L}'.-]*){0,3}$/u;

/** A line that ends an address of any country: with a postcode, or with a country's name. */
const ENDS_IN_POSTCODE =
  /(^|\p{L}[ ,]+)(\d{5,6}|\d{3,5}[ -]\d{3,4}|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d])[ ,.]*$|^([A-Z]{1,2}-)?\d{4,5} \p{Lu}\D*$/u;
const OTHER_NAMES_OF_COUNTRIES = [
  "usa",
  "us",
  "uk",
  "united states of america",
  "england",
  "scotland",
  "wales",
  "hong kong",
  "korea",
];
/** "809 m² Grundstück" and "5 Zimmer" begin with a number too. */
const MEASURE = /^[\d.,]+ ?(m²|ft²|sq|qm|km|mi\b|beds?\b|baths?\b|zimmer)/i;

/**
 * Addresses that run on past their street, so that one click can take all their lines. Without its town, an address
 * elsewhere would be pinned here. A line above the street, such as a building's name, is taken only if it is clicked, so
 * the spans that begin there come after those that they hold.
 */
export function wholeAddresses(visible: VisibleText, town: Town | undefined): Span[] {
  const { text } = visible;
  const lines = [...text.matchAll(/.+/g)].map(({ 0: line, index }) => ({
    text: line,
    start: index,
    end: index + line.length,
  }));
  const parsed = fromStreets(visible, lines, town);
  const typed = typedBlocks(visible, lines).flatMap((block) => {
    const own = parsed.slice(
      firstIndexWhere(parsed, ({ start }) => start >= (block[0] as Line).start),
      firstIndexWhere(parsed, ({ start }) => start > (block.at(-1) as Line).end),
    );
    return addressesIn(block, own);
  });
  const replaced = new Set(typed.flatMap(({ replaces }) => replaces));
  const all = [...parsed.filter((span) => !replaced.has(span)), ...typed.flatMap(({ spans }) => spans)];
  return all.sort((a, b) => a.end - b.end || b.start - a.start);
}

/** A block that ends in a postcode or a country is one address, in whatever country's form. */
function addressesIn(block: Line[], parsed: Span[]): { spans: Span[]; replaces: Span[] }[] {
  const isEnd = ({ text }: Line): boolean => ENDS_IN_POSTCODE.test(text) || isCountry(text);
  // "Suite 280-290" looks like a postcode too, but the true one follows it.
  const goesOn = ([next, later]: Line[]): boolean =>
    next !== undefined && (isEnd(next) || (later !== undefined && isEnd(later) && !/^\d/.test(next.text)));
  const found = block.findIndex((line, n) => n > 0 && isEnd(line) && !goesOn(block.slice(n + 1)));
  const last = found >= 0 ? found : block.findIndex(({ end }) => end === parsed.at(-1)?.end);
  if (last < 0) return [];
  const { end } = block[last] as Line;
  const lines = block.slice(0, last);
  const replaces = parsed.filter(({ start }) => start < end);
  const street = Math.max(
    lines.findIndex((line) => /\d/.test(line.text) && !ENDS_IN_POSTCODE.test(line.text)),
    0,
  );
  const spans = lines.slice(0, street + 1).map(({ start }) => ({ start, end }));
  const rest = block.slice(last + 1);
  return [
    { spans, replaces },
    ...(rest.length > 1
      ? addressesIn(
          rest,
          parsed.filter(({ start }) => start > end),
        )
      : []),
  ];
}

function isCountry(line: string): boolean {
  return [line.split(",")[0], line.split(",").at(-1)].some((part) =>
    countries().has(part?.toLowerCase().replaceAll(".", "").trim() ?? ""),
  );
}

let countryNames: Set<string> | undefined;

function countries(): Set<string> {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const namesIn = (names: Intl.DisplayNames): string[] =>
    letters.flatMap((first) => letters.flatMap((second) => names.of(first + second)?.toLowerCase() ?? []));
  countryNames ??= new Set([
    ...OTHER_NAMES_OF_COUNTRIES,
    ...namesIn(new Intl.DisplayNames("en", { type: "region", fallback: "none" })),
  ]);
  return countryNames;
}

/** From each street to the last line that parses as a part of its address. */
function fromStreets({ text, spans }: VisibleText, lines: Line[], town: Town | undefined): Span[] {
  const country = town?.country;
  const mentions = findAddresses(text, { country }).filter(({ type }) => type !== "postcode");
  const mentionIn = ({ start, end }: Line): number | undefined => {
    const mention = mentions[firstIndexWhere(mentions, (other) => other.start >= start)];
    return mention && mention.start < end ? mention.start : undefined;
  };
  const streets = lines.flatMap((line, n) => {
    const start = mentionIn(line) ?? line.end - (STREET_LINE.exec(line.text)?.[1]?.length ?? 0);
    const street = { text: text.slice(start, line.end), start, end: line.end };
    const after = lines.slice(n + 1, n + 1 + MAX_TAIL_LINES);
    const nextStreet = after.findIndex((other) => mentionIn(other) !== undefined);
    return street.text && !MEASURE.test(street.text) && street.text.length <= 2 * MAX_LINE_LENGTH
      ? { street, after: nextStreet < 0 ? after : after.slice(0, nextStreet) }
      : [];
  });
  // A name alone may be anything. It is a town after a line break, or where the page puts this town's name.
  const breaks = new Set([...spans].flatMap(([node, { start }]) => (isTag(node) && node.name === "br" ? start : [])));
  const townLine = (after: Line[]): Line | undefined =>
    after.find((line) => !parseAddress(`1 A, ${line.text}`, { country }).unit);
  const hasBareTowns =
    town && streets.some(({ after }) => townLine(after)?.text.toLowerCase() === town.name.toLowerCase());
  let takenTo = 0;
  return streets.flatMap(({ street, after }) => {
    const line = townLine(after);
    const bare = line && BARE_NAME.test(line.text) && (hasBareTowns || breaks.has(line.start - 1)) ? line : undefined;
    const end = street.start < takenTo ? undefined : (lastLineOf(street, after, country) ?? bare)?.end;
    takenTo = end ?? takenTo;
    return end ? { start: street.start, end } : [];
  });
}

/** The line that ends the address with a postcode, or failing that with a state. It may be the street's own. */
function lastLineOf(street: Line, after: Line[], country: string | undefined): Line | undefined {
  let [joined, last]: [string, Line | undefined] = ["", undefined];
  for (const line of [street, ...after]) {
    if (line !== street && (line.text.length > MAX_LINE_LENGTH || line.text.includes(":"))) break;
    joined = joined ? `${joined.replace(/,$/, "")}, ${line.text}` : line.text;
    const { place, houseNumber, street: name, state, postcode } = parseAddress(joined, { country });
    if (place || !(houseNumber && name)) break;
    if (postcode) return line;
    // "Dine In" does not end in Indiana.
    if (state && !/^\p{Lu}\p{Ll}$/u.test(state)) last ??= line;
  }
  return last;
}
