import { isTag } from "domhandler";
import { findAddresses } from "../../address/find-addresses.ts";
import { parseAddress } from "../../address/parse-address.ts";
import { firstIndexWhere } from "../../lib/collections.ts";
import type { Town } from "../../model/town/reference.ts";
import type { Span, VisibleText } from "../../page/visible-text.ts";

/** Room for a suite, a town, a state and a postcode after the street. */
const MAX_TAIL_LINES = 4;
const MAX_LINE_LENGTH = 70;
/** "440 Hall of Fame Avenue" or "Hauptstraße 5", after any caption: more than the finder of addresses in prose accepts. */
const STREET_LINE = /^(?:[^:\d]{1,25}: ?)?(\d+\S*,? \p{L}[^:]*|\p{L}[^:]* \d+\S*)$/u;
const BARE_NAME = /^\p{Lu}[\p{L}'.-]*(( \p{Ll}{1,4})?,? \p{Lu}[\p{L}'.-]*){0,3}$/u;

type Line = Span & { text: string };

/**
 * Addresses that run on past their street, so that one click can take all their lines. Without its town, an address
 * elsewhere would be pinned here.
 */
export function wholeAddresses({ text, spans }: VisibleText, town: Town | undefined): Span[] {
  const country = town?.country;
  const lines = [...text.matchAll(/.+/g)].map(({ 0: line, index }) => ({
    text: line,
    start: index,
    end: index + line.length,
  }));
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
    return street.text && street.text.length <= 2 * MAX_LINE_LENGTH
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
