import { joinPieces, type Line, type Piece } from "./lines.ts";
import { labelOf, markersOf } from "./wording.ts";

/** A piece, with the item's number or the caption that a tab parts from it. */
export interface Segment extends Piece {
  /** Where the text after that number or caption begins. Its further lines may hang there. */
  hang: number;
  label?: string;
}

export function segmentsOf({ pieces }: Line): Segment[] {
  const segments: Segment[] = [];
  for (const piece of pieces) {
    const [last, label] = [segments.at(-1), labelOf(piece.text)];
    const isMarker = last && segments.length === 1 && markersOf(last.words)[0]?.length === last.words.length;
    const isCaption = last?.label !== undefined && last.text.endsWith(":") && label === undefined;
    if (last && (isMarker || isCaption)) {
      segments[segments.length - 1] = {
        ...joinPieces(last, piece),
        hang: piece.left,
        label: isMarker ? label : last.label,
      };
    } else
      segments.push({
        words: piece.words,
        text: piece.text,
        left: piece.left,
        right: piece.right,
        order: piece.order,
        hang: piece.left,
        label,
      });
  }
  return segments;
}
