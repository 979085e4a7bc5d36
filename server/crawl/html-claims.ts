import { isTag } from "domhandler";
import { type DataRecord, textsOf } from "../model/record.ts";
import type { Claims } from "../model/source/list-page.ts";
import type { Page } from "../page/page.ts";
import type { Span } from "../page/visible-text.ts";
import { OTHER_WIDGET, WORDS } from "./paging-words.ts";

const MAX_LINE_LENGTH = 160;
const MAX_LINES = 2000;
const MAX_FIGURES = 20;
// A count may stand above the list and below it. One that comes more often belongs to the records.
const MAX_MENTIONS = 2;
const ASIDE = /^(a|aside|button|label|select|figure)$/;
const ASIDE_NAME = /sidebar|facet|cart|basket|comment|review|related/i;

const N = String.raw`(\d{1,3}(?:[,.' ]\d{3})+|\d+)(?![\d+%]|[.,]\d)`;
const START = String.raw`(?:^|[|·•:(–-] ?|\. )`;
const END = `(?= ?(?:$|[.|·•(),:–-]|(?:for|para|pour|für|voor|per) ["“«„']))`;
const { of, page, results, found, showing, total } = WORDS;
const pattern = (source: string): RegExp => new RegExp(source, "iu");

/** "Showing 11–20 of 30", "Ergebnisse 11 bis 20 von 30". */
const RANGE = pattern(
  String.raw`(?<![\d/.-])${N} ?(?:[-–—]|to|through|a|à|al|bis|tot|t/m) ?${N}(?: \p{L}+)? ?(?:${of}) ?(?:(?:a |um |un )?total (?:of |de )?|insgesamt )?${N}`,
);
/** "Showing 10 of 30", "10 of 30 results". */
const SHARE = [
  pattern(`(?:${showing}) ${N}(?: \\p{L}+)? (?:${of}) ${N}`),
  pattern(`${START}${N} (?:${of}) ${N} (?:${results})`),
];
/** "Page 2 of 6", "第2頁/共6頁". */
const PAGES = [
  pattern(`(?<!\\p{L})(?:${page}):? ?${N} ?(?:${of}) ?${N}`),
  pattern(`第 ?${N} ?[页頁]?[ /,，]*共? ?${N} ?[页頁]`),
];
/** "30 results", "We found 30 pharmacies", "30 Apotheken gefunden", "Total records: 30", "共30筆". */
const COUNTS = [
  pattern(
    `${START}(?:(?:${showing}|${total}|there are|your search returned):? )*${N} (?:total )?(?:${results})(?: (?:${total}))?${END}`,
  ),
  pattern(`${START}${N}(?: \\p{L}+){1,3} (?:${found})(?!\\p{L})`),
  pattern(`${START}(?:we |foram |se han )?(?:${found}) ${N}(?: \\p{L}+){1,2}${END}`),
  pattern(`${START}(?:(?:${total}) (?:de )?)?(?:${results})(?: (?:${found}))?: ${N}${END}`),
  pattern(`[共全] ?${N} ?[筆笔条條件]`),
];

/** What a page's own words say of its list's length. A number that could be about anything else is not heard. */
export function htmlClaims(shown: Page, records: DataRecord[], recordsBefore: number): Claims {
  const lines = linesWithNumbers(shown);
  if (!lines.length) return {};
  const recorded = new Set(records.flatMap(textsOf));
  const besideRecords = lines.filter(({ text }) => !recorded.has(text));
  const isOwn = ownLines(shown, recorded);
  const read = (patterns: RegExp[], fits: (numbers: number[]) => boolean): number[] | undefined => {
    const mentions = besideRecords.flatMap((line) => {
      const match = patterns.map((each) => each.exec(line.text)).find(Boolean);
      const numbers = match?.slice(1).map((digits) => Number(digits.replace(/\D/g, "")));
      return match && numbers && fits(numbers) && isOwn(line, match) ? [numbers] : [];
    });
    return mentions.length <= MAX_MENTIONS && new Set(mentions.map(String)).size === 1 ? mentions[0] : undefined;
  };
  const rows = records.length;
  // A wrapper may miss some rows, and take in some featured ones.
  const isAbout = (count: number, wanted: number): boolean => count >= wanted / 2 && count <= wanted * 2;
  const range = read(
    [RANGE],
    ([from = 0, to = 0, all = 0]) => from <= all && isAbout(Math.min(to, all) - from + 1, rows),
  );
  const share = read(
    SHARE,
    ([some = 0, all = 0]) => some <= all && (isAbout(some, rows) || some === recordsBefore + rows),
  );
  const [at, pages] = read(PAGES, ([at = 0, all = 0]) => at <= all) ?? [];
  const isLast = pages === undefined ? range && (range[1] as number) >= (range[2] as number) : at === pages;
  const figures = lines.flatMap(({ text }) => /^\D{0,30}(\d+)\D{1,40}$/.exec(text)?.[1] ?? []).map(Number);
  return {
    total: range?.[2] ?? share?.[1] ?? read(COUNTS, ([count = 0]) => count >= rows)?.[0],
    pages,
    isLast,
    figures: [...new Set(figures)].filter((figure) => figure > rows).slice(0, MAX_FIGURES),
  };
}

interface Line {
  text: string;
  start: number;
}

/** Those that could be a count. It stands near the top or the bottom of even the longest list. */
function linesWithNumbers({ visible }: Page): Line[] {
  const lines = [...visible.text.matchAll(/^.*$/gm)]
    .filter(([text]) => text.length <= MAX_LINE_LENGTH && /\d/.test(text))
    .map(({ 0: text, index }) => ({ text, start: index }));
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES / 2), ...lines.slice(-MAX_LINES / 2)] : lines;
}

/** Tells the list's own words from those of a record, a link, a filter or a widget beside it. */
function ownLines({ visible }: Page, values: Set<string>): (line: Line, match: RegExpExecArray) => boolean {
  let asides: Span[] | undefined;
  let recorded: string | undefined;
  return ({ start }, { 0: words, index }) => {
    asides ??= [...visible.spans].flatMap(([node, span]) => {
      if (!isTag(node)) return [];
      const names = `${node.attribs.class} ${node.attribs.id}`;
      // A page's frame may be named for its sidebar too.
      const isWidget =
        (OTHER_WIDGET.test(names) || ASIDE_NAME.test(names)) && span.end - span.start < visible.text.length / 2;
      return ASIDE.test(node.name) || isWidget || "hidden" in node.attribs ? [span] : [];
    });
    recorded ??= [...values].join("\n");
    const at = start + index + words.search(/\d/);
    return !recorded.includes(words) && !asides.some((span) => span.start <= at && at < span.end);
  };
}
