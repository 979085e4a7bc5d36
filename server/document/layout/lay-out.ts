import type { Block, Table } from "../blocks.ts";
import type { Sheet } from "../reading.ts";
import { findTables } from "../tables/find-tables.ts";
import { tableOf } from "../tables/table.ts";
import { inReadingOrder } from "./areas.ts";
import { nestItems, type Text } from "./items.ts";
import { isBold, linesOf } from "./lines.ts";
import { type Passage, passagesOf, type Setting, settingOf } from "./paragraphs.ts";
import { withoutRunningLines } from "./running.ts";

const HEADING = { maxLines: 3, minSizeRatio: 1.18 };

/** From words in places to the structure that a reader sees. */
export function layOut(sheets: Sheet[]): Block[] {
  const lines = inReadingOrder(withoutRunningLines(sheets.map(linesOf)));
  const stretches = findTables(lines);
  const setting = settingOf(stretches.flatMap((stretch) => (Array.isArray(stretch) ? stretch : [])));
  return nestItems(
    stretches.flatMap((stretch): (Text | Table)[] =>
      Array.isArray(stretch)
        ? passagesOf(stretch, setting).map((passage) => textOf(passage, setting))
        : [tableOf(stretch)],
    ),
  );
}

function textOf(passage: Passage, setting: Setting): Text {
  const { words, left, size, lines, isSetApart, isTabbed } = passage;
  // OCR only guesses at a line's size.
  const isLarge = size >= setting.size * HEADING.minSizeRatio ** (words[0]?.confidence === undefined ? 1 : 2);
  return {
    kind: "text",
    words,
    left,
    isSetApart,
    isTabbed,
    standsOut: lines <= HEADING.maxLines && (isBold(passage) || isLarge),
  };
}
