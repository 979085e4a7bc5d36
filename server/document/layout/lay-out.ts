import type { Block, Table } from "../blocks.ts";
import type { Sheet } from "../reading.ts";
import { findTables } from "../tables/find-tables.ts";
import { tableOf } from "../tables/table.ts";
import { inReadingOrder } from "./areas.ts";
import { guessGaps } from "./gaps.ts";
import { nestItems, type Text } from "./items.ts";
import { isBold, linesOf } from "./lines.ts";
import { type Passage, passagesOf } from "./paragraphs.ts";
import { withoutRunningLines } from "./running.ts";
import { type Setting, settingOf } from "./setting.ts";

const HEADING = { maxLines: 3, minSizeRatio: 1.18 };

/** From words in places to the structure that a reader sees. */
export function layOut(sheets: Sheet[]): Block[] {
  const lines = inReadingOrder(withoutRunningLines(sheets.map(linesOf)));
  const stretches = findTables(lines);
  const setting = settingOf(stretches.flatMap((stretch) => (Array.isArray(stretch) ? stretch : [])));
  const flow = stretches.flatMap((stretch): (Passage | Table)[] =>
    Array.isArray(stretch) ? passagesOf(stretch, setting) : [tableOf(stretch)],
  );
  const passages = flow.filter((part) => "words" in part);
  const gaps = new Map(guessGaps(passages).map((isSetApart, n) => [passages[n], isSetApart]));
  return nestItems(flow.map((part) => ("words" in part ? textOf(part, gaps.get(part) as boolean, setting) : part)));
}

function textOf(passage: Passage, isSetApart: boolean, setting: Setting): Text {
  const { words, left, size, lines, isTabbed } = passage;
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
