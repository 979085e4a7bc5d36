import type { Word } from "../reading.ts";
import { type Begun, continues, isUnder } from "./continuation.ts";
import { gapBetween, joinPieces, type Line, type Piece } from "./lines.ts";
import { type Segment, segmentsOf } from "./segments.ts";
import type { Setting } from "./setting.ts";
import { splitBefore } from "./tally.ts";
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

interface Open extends Begun {
  passage: Passage;
  /** Itself, and the passages under it in a column of a few lines that stands beside another. */
  stack: Passage[];
}

/** In ems. */
const EXTRA_GAP = 0.3;
const MAX_SENTENCE_GAP = 2;
const MAX_HANG = 20;
const MAX_COLUMN_PAUSE = 5;

/** Joins the lines that wrapped, over the ends of columns and sheets too. */
export function passagesOf(lines: Line[], { leading, labels, marginOf }: Setting): Passage[] {
  const maxGap = leading + EXTRA_GAP;
  const stacks: Passage[][] = [];
  let open: Open[] = [];
  for (const [n, line] of lines.entries()) {
    const gap = n ? gapBetween(lines[n - 1] as Line, line) : undefined;
    const isSetApart = gap === undefined ? undefined : gap > maxGap;
    const segments = withSentencesJoined(segmentsOf(line), line.size);
    const above = isSetApart ? [] : open;
    const next = segments.map((segment, at): Open => {
      const from = segments[at - 1]?.right ?? -Infinity;
      const over = above.find(
        ({ last }) =>
          last.left >= from && last.left < segment.right && last.right > segment.left - line.size * MAX_HANG,
      );
      const beside = over && above[above.indexOf(over) + 1];
      const margin = beside ? beside.first.left - line.size : marginOf((over?.line ?? line).area);
      if (over && continues({ ...over, next: segment, nextLine: line, margin, maxGap, labels })) {
        over.passage.words.push(...segment.words);
        return { ...over, last: segment, line, lines: ++over.passage.lines };
      }
      const isTabbed = at === 0 && line.pieces.length > 1 && line.pieces[0]?.words.length === 1;
      const passage = {
        words: [...segment.words],
        left: segment.left,
        size: line.size,
        lines: 1,
        isSetApart: at === 0 && isSetApart,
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
      return { passage, first: segment, last: segment, line, lines: 1, stack };
    });
    open =
      above.length > 1 ? [...next, ...pausedAmong(above, next, line)].sort((a, b) => a.last.left - b.last.left) : next;
  }
  return stacks.flat();
}

/** A column that has nothing on this line still keeps the one beside it from being taken for the whole width. */
function pausedAmong(above: Open[], next: Open[], line: Line): Open[] {
  const meets = (one: Open, { passage, last }: Open): boolean =>
    passage === one.passage || (last.left < one.last.right && last.right > one.last.left);
  return above.filter(
    (one) =>
      one.line.area === line.area &&
      line.top - one.line.bottom < line.size * MAX_COLUMN_PAUSE &&
      !next.some((other) => meets(one, other)),
  );
}

/** Two spaces after a full stop, stretched in a justified line, part nothing. */
function withSentencesJoined(segments: Segment[], size: number): Segment[] {
  if (segments.length === 1) return segments;
  return splitBefore(
    segments,
    (one, before) => one.label !== undefined || one.left - before.right > size * MAX_SENTENCE_GAP,
  ).map((same) => ({ ...(same[0] as Segment), ...(same as Piece[]).reduce(joinPieces) }));
}
