import { groupBy } from "../../lib/group-by.ts";
import type { Block } from "../blocks.ts";
import type { Sheet } from "../reading.ts";

/** A paragraph for each line. */
export function layOut(sheets: Sheet[]): Block[] {
  return sheets.flatMap(({ words }) =>
    [...groupBy(words, ({ bottom }) => Math.round(bottom))]
      .sort(([a], [b]) => a - b)
      .map(([, line]): Block => ({ kind: "paragraph", words: line.sort((a, b) => a.left - b.left) })),
  );
}
