import type { Token } from "../blocks.ts";

/** What opens an item. Items of one list have the same style. */
export interface Marker {
  /** How many words it takes. */
  length: number;
  style: string;
  /** Its place in its list. A bullet has none. */
  number?: number;
}

const BULLET = /^[•●○◦▪■□‣⁃·➢➤►✓❖\uE000-\uF8FF]$/;
/** `1.`, `(a)`, `IV.`, `4b)`, `B-2.`, `#3` and `5.2`. */
const NUMBER =
  /^(?:[(#]?(?:(?:\d{1,3}|[1-9]\d{3,4})\.?[a-z]?|[a-z]|[ivx]{2,5}|[a-z][-.]?\d{1,2})[.):]\)?|#\d{1,3}|\d{1,2}(?:\.\d{1,2})+\.?)$/i;
/** `Item 3:` and `Agenda Item No. 3`. */
const NAMED = /^((?:agenda )?item(?: no\.?| #)?) ?#?([a-z]?-?\d{1,3}[a-z]?)(?:[.:)]| [-–—:])?(?= |$)/i;
const AREA_CODE = /\d{3}\)/;
const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");
const LABEL = /^\p{Lu}[^\s:]*(?: [^\s:]+){0,4} ?:(?= |$)/u;
const MAX_LABEL_LENGTH = 40;

/** The ways to read what a text opens with: `i.` may be the ninth letter or the first numeral. */
export function markersOf(words: Token[]): Marker[] {
  const first = words[0]?.text ?? "";
  if (BULLET.test(first)) return [{ length: 1, style: first }];
  const named =
    /^(item|agenda)/i.test(first) &&
    NAMED.exec(
      words
        .slice(0, 5)
        .map(({ text }) => text)
        .join(" "),
    );
  if (named)
    return [{ length: named[0].split(" ").length, style: "item", number: Number(/\d+/.exec(named[2] as string)) }];
  if (!NUMBER.test(first) || AREA_CODE.test(first)) return [];
  const [, before, count = "", after] = /^(.*?)(\d+|[a-z]+)(\W*)$/i.exec(first) ?? [];
  const style = (kind: string): string => `${before?.replace(/\d+/g, "1").replace(/[a-z]/gi, "a")}${kind}${after}`;
  if (/\d/.test(count)) return [{ length: 1, style: style("1"), number: Number(count) }];
  const lower = count.toLowerCase();
  const cased = (kind: string): string => style(count === lower ? kind : kind.toUpperCase());
  return [
    ...(ROMAN.includes(lower) ? [{ length: 1, style: cased("i"), number: ROMAN.indexOf(lower) + 1 }] : []),
    ...(count.length === 1 ? [{ length: 1, style: cased("a"), number: Number.parseInt(lower, 36) - 9 }] : []),
  ];
}

/** The caption that a text opens with, such as `Applicant:`. */
export function labelOf(text: string): string | undefined {
  const colon = text.indexOf(":");
  return colon > 0 && colon < MAX_LABEL_LENGTH ? LABEL.exec(text)?.[0] : undefined;
}

/** Whether a text's first and last words have figures. It tells a street from a name, and both from a town and ZIP. */
export function shapeOf({ words }: { words: Token[] }): string {
  const first = (words[0] as Token).text;
  const kindOf = (text: string): string => (/\d/.test(text) ? "9" : "a");
  return kindOf(first) + kindOf((words.at(-1) as Token).text);
}

export const PLAIN_WORDS = "aa";
