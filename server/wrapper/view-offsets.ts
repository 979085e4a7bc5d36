import { groupBy } from "../lib/group-by.ts";
import type { View } from "../page/view.ts";
import type { Span } from "../page/visible-text.ts";
import { perObject } from "./collections.ts";
import type { Hint } from "./learning/lesson.ts";
import { pieceIndexAt, piecesIn, piecesOf, type TextPiece } from "./rules/text-nodes.ts";

/** Where a span of a view's text lies on the page itself. A row's span leaves out the cells that it has from above. */
export function spanInOriginal(view: View, span: Span): Span {
  if (view.page === view.original) return { start: span.start, end: span.end };
  const all = piecesIn(view.page, span);
  const own = all.filter(({ node }) => !view.repeats.has(node));
  const pieces = own.length ? own : all;
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) {
    const before = piecesOf(view.page)[pieceIndexAt(view.page, span.start - 1)];
    const at = before ? before.end + shiftOf(view, before) : 0;
    return { start: at, end: at };
  }
  return {
    start: Math.max(span.start, first.start) + shiftOf(view, first),
    end: Math.min(span.end, last.end) + shiftOf(view, last),
  };
}

export function hintsInOriginal(view: View, hints: Hint[]): Hint[] {
  return hints.map(({ field, start }) => ({ field, start: spanInOriginal(view, { start, end: start + 1 }).start }));
}

/** A hint at a cell that spans rows points at each of its copies. */
export function hintsInView(view: View, hints: Hint[]): Hint[] {
  if (view.page === view.original) return hints;
  return hints.flatMap(({ field, start }) => {
    const pointed = piecesOf(view.original)[pieceIndexAt(view.original, start)];
    const copies = (pointed && copiesIn(view).get(pointed.node)) ?? [];
    return copies.map((copy) => ({ field, start: start - shiftOf(view, copy) }));
  });
}

/** Whether all of a span's text is repeated from a row above. */
export function isRepeat(view: View, span: Span): boolean {
  const pieces = view.repeats.size ? piecesIn(view.page, span) : [];
  return pieces.length > 0 && pieces.every(({ node }) => view.repeats.has(node));
}

const copiesIn = perObject((view: View) => groupBy(piecesOf(view.page), ({ node }) => view.origins.get(node)));

/** How much later a piece of text stands in the original. */
function shiftOf({ original, origins }: View, { node, end }: TextPiece): number {
  return (original.visible.spans.get(origins.get(node) ?? node)?.end ?? end) - end;
}
