import { remember } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import type { Word } from "../reading.ts";
import { type Area, gapBetween, isBold, joinPieces, type Line, type Piece } from "./lines.ts";
import { type Segment, segmentsOf } from "./segments.ts";
import { countsOf, quantile, splitBefore } from "./tally.ts";
import { markersOf } from "./wording.ts";

/** A line that its writer ended, with those that wrapped into it. */
export interface Passage {
  words: Word[];
  left: number;
  size: number;
  lines: number;
  /** There is more white above it than between a paragraph's lines. Not known at the top of a sheet. */
  isSetApart: boolean | undefined;
  /** A tab follows its first word. */
  isTabbed: boolean;
}

/** What all of a document's prose shows about how it is set. */
export interface Setting {
  /** Of the usual type, in points. */
  size: number;
  /** The white between a paragraph's lines, in ems. */
  leading: number;
  /** Captions that open several lines. */
  labels: Set<string>;
  /** Where lines wrap. */
  marginOf(area: Area): number;
}

interface Open {
  passage: Passage;
  first: Segment;
  last: Segment;
  line: Line;
  /** Itself, and the passages under it in a column of a few lines that stands beside another. */
  stack: Passage[];
}

/** In ems. */
const SPACE = 0.3;
const SLACK = 0.5;
const EXTRA_GAP = 0.3;
const MAX_LEADING = 1.4;
const ALIGNED = 0.6;
const MAX_INDENT = 5;
const MAX_SENTENCE_GAP = 2;
const MAX_SIZE_CHANGE = 0.15;
/** Text that falls further short of the margin that mirrors its left one was not wrapped by it. */
const MAX_SHORTFALL = 0.15;
/** A line of this many words may have been wrapped in a narrower measure than the page's. */
const MIN_PROSE_WORDS = 7;
/** So many sentences that go on from the same place show where the margin is. */
const MIN_WRAPS_SEEN = 3;

const ADDRESS_LINE = /^(\d+\S* \p{Lu}|\(?\d{3}\W+\d{3}\W\d{4})|^\D+ [A-Z]{2} \d{5}/u;

export function settingOf(lines: Line[]): Setting {
  const byArea = groupBy(lines, ({ area }) => area);
  const margins = new Map<Area, number>();
  const wraps = lines.flatMap((line, n) =>
    n && /^\p{Ll}/u.test(line.pieces[0]?.text ?? "") ? (gapBetween(lines[n - 1] as Line, line) ?? []) : [],
  );
  const gaps =
    wraps.length > 2 ? wraps : lines.flatMap((line, n) => (n ? (gapBetween(lines[n - 1] as Line, line) ?? []) : []));
  const labels = countsOf(lines.flatMap((line) => segmentsOf(line).flatMap(({ label }) => label ?? [])));
  return {
    size:
      quantile(
        lines.map(({ size }) => size),
        0.5,
      ) ?? 0,
    leading: Math.min(Math.max(quantile(gaps, gaps === wraps ? 0.5 : 0.25) ?? 0, 0.1), MAX_LEADING),
    labels: new Set([...labels].flatMap(([label, count]) => (count > 1 ? label : []))),
    marginOf: (area) => remember(margins, area, () => marginOf(area, byArea.get(area) ?? [])),
  };
}

function marginOf(area: Area, lines: Line[]): number {
  const left = Math.min(...lines.map(({ pieces }) => (pieces[0] as Piece).left));
  const rights = lines.map(({ pieces }) => (pieces.at(-1) as Piece).right).sort((a, b) => b - a);
  // One long line, such as a link, may overhang.
  const right = rights[Math.floor(rights.length / 20)] ?? 0;
  const wrapped = lines.filter(
    (line, n) =>
      /^\p{Ll}/u.test(lines[n + 1]?.pieces[0]?.text ?? "") &&
      (line.pieces.at(-1) as Piece).right > right - (right - left) * MAX_SHORTFALL,
  );
  if (wrapped.length >= MIN_WRAPS_SEEN) return right;
  const mirrored = area.margin ?? area.right - (left - area.left);
  return Math.max(right, mirrored - (mirrored - left) * MAX_SHORTFALL);
}

/** Joins the lines that wrapped, over the ends of columns and sheets too. */
export function passagesOf(lines: Line[], setting: Setting): Passage[] {
  const stacks: Passage[][] = [];
  let open: Open[] = [];
  for (const [n, line] of lines.entries()) {
    const gap = n ? gapBetween(lines[n - 1] as Line, line) : undefined;
    const isSetApart = gap !== undefined && gap > setting.leading + EXTRA_GAP;
    const segments = withSentencesJoined(segmentsOf(line), line.size);
    const above = isSetApart ? [] : open;
    const next = segments.map((segment, at): Open => {
      const over = above
        .filter(
          ({ last }) =>
            last.left < segment.right &&
            last.right > segment.left - line.size * MAX_INDENT * 4 &&
            !(segments[at - 1] && last.left < (segments[at - 1] as Segment).right),
        )
        .at(0);
      const beside = over && above[above.indexOf(over) + 1];
      const margin = beside ? beside.first.left - line.size : over ? setting.marginOf(over.line.area) : 0;
      if (over && wraps(over, segment, line, margin, setting)) {
        over.passage.words.push(...segment.words);
        over.passage.lines++;
        return { ...over, last: segment, line };
      }
      const isTabbed = at === 0 && line.pieces.length > 1 && line.pieces[0]?.words.length === 1;
      const passage = {
        words: [...segment.words],
        left: segment.left,
        size: line.size,
        lines: 1,
        isSetApart: at ? false : gap === undefined ? undefined : isSetApart,
        isTabbed,
      };
      const isStacked =
        over &&
        above.length > 1 &&
        segment.label === undefined &&
        !markersOf(segment.words).length &&
        isUnder(over, segment, line.size);
      const stack = isStacked ? over.stack : [];
      if (!isStacked) stacks.push(stack);
      stack.push(passage);
      return { passage, first: segment, last: segment, line, stack };
    });
    // A column that has ended still keeps the one beside it from being taken for the whole width.
    const ended =
      above.length > 1
        ? above.filter(
            (one) =>
              !segments.some(({ left, right }) => left < one.last.right && right > one.last.left) &&
              line.top - one.line.bottom < line.size * MAX_INDENT &&
              line.area === one.line.area,
          )
        : [];
    open = [...next, ...ended.filter((one) => !next.some(({ passage }) => passage === one.passage))].sort(
      (a, b) => a.last.left - b.last.left,
    );
  }
  return stacks.flat();
}

/** Two spaces after a full stop, stretched in a justified line, part nothing. */
function withSentencesJoined(segments: Segment[], size: number): Segment[] {
  if (segments.length === 1) return segments;
  return splitBefore(
    segments,
    (one, before) => one.label !== undefined || one.left - before.right > size * MAX_SENTENCE_GAP,
  ).map((same) => ({ ...(same[0] as Segment), ...(same as Piece[]).reduce(joinPieces) }));
}

function isUnder({ first, last }: Open, segment: Segment, size: number): boolean {
  return [first.left, first.hang, last.left].some((left) => Math.abs(segment.left - left) < size * ALIGNED);
}

function wraps(open: Open, segment: Segment, line: Line, margin: number, { labels, leading }: Setting): boolean {
  const { first, last, passage } = open;
  const { size } = line;
  const [end, start] = [last.words.at(-1) as Word, segment.words[0] as Word];
  if (Math.abs(size / open.line.size - 1) > MAX_SIZE_CHANGE * (line.area.sheet.scan ? 2 : 1)) return false;
  if ((gapBetween(open.line, line) ?? 0) > leading + EXTRA_GAP) return false;
  if (segment.hang > segment.left || (segment.label !== undefined && labels.has(segment.label))) return false;
  const goesOn = /^\p{Ll}/u.test(start.text) && !/[@/]|^www|^.[.)]$/.test(start.text);
  if (!goesOn && end.bold !== start.bold && (isBold(last) || isBold(segment) || /[.:]$/.test(end.text))) return false;
  if (
    markersOf(segment.words).length &&
    /^[^\p{Ll}]/u.test(segment.words[1]?.text ?? "a") &&
    (segment.left < last.left - size * ALIGNED ||
      !/[\p{Ll},]$/u.test(end.text) ||
      (markersOf(first.words).length > 0 && passage.lines === 1))
  )
    return false;
  // The lines of an address are short, but one may fill a narrow column.
  if (
    last.words.length < MIN_PROSE_WORDS &&
    passage.lines < 3 &&
    ADDRESS_LINE.test(segment.text) &&
    !/^\p{Ll}|[,&#-]$|^(Suite|Unit|Apt)/u.test(end.text)
  )
    return false;
  const isCentred = Math.abs(segment.left + segment.right - last.left - last.right) < size;
  const isIndented =
    passage.lines === 1 &&
    segment.left > first.left - size * MAX_INDENT &&
    segment.left < Math.max(first.hang, first.left + size * (first.label ? 3 : 1) * MAX_INDENT) + size;
  if (!isUnder(open, segment, size) && !isCentred && !isIndented) return false;
  const room = (margin - last.right) * (isCentred && !isUnder(open, segment, size) ? 2 : 1);
  if (room < start.right - start.left + size * (SPACE + SLACK)) return true;
  const isProse = last.words.length >= MIN_PROSE_WORDS;
  if (goesOn && (isProse || passage.lines > 1) && !/[.:]$/.test(end.text)) return true;
  // In a paragraph with a margin of its own, the lines before show where that is.
  const own = Math.max(first.right, segment.right);
  return (
    isProse &&
    !/[.:]$/.test(end.text) &&
    (passage.lines > 1 || segment.words.length >= MIN_PROSE_WORDS) &&
    own - last.right < start.right - start.left + size * SPACE &&
    room < (margin - first.left) / 4
  );
}
