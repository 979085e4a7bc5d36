import type { Line, Piece } from "../layout/lines.ts";

/** A table whose columns are known, but not yet which of its lines make a row. */
export interface Grid {
  lines: GridLine[];
  columns: number;
  /** Upright rules part its columns. */
  isRuled: boolean;
}

export interface GridLine {
  line: Line;
  /** What the line has in each column. */
  cells: (Piece | undefined)[];
  /** Where the columns begin, and where the last ends, on this line's sheet. */
  edges: number[];
  /** For each column, whether it is one cell with the column before. */
  joined?: boolean[];
  /** A heading or a note that runs across the table. Its words are in the first cell. */
  isAcross?: boolean;
}
