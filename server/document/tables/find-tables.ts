import type { Line } from "../layout/lines.ts";
import type { Grid } from "./grid.ts";
import { splitAtRuledTables } from "./ruled.ts";
import { splitAtUnruledTables } from "./unruled.ts";

/** A document's lines, as tables and the stretches of prose between them. */
export function findTables(lines: Line[]): (Line[] | Grid)[] {
  const parts = splitAtRuledTables(lines).flatMap((part) =>
    Array.isArray(part) ? splitAtUnruledTables(part) : [part],
  );
  const joined: (Line[] | Grid)[] = [];
  for (const part of parts.filter((each) => !Array.isArray(each) || each.length)) {
    const last = joined.at(-1);
    if (last && !Array.isArray(last) && !Array.isArray(part) && goesOn(last, part)) last.lines.push(...part.lines);
    else joined.push(part);
  }
  return joined;
}

/** On the next sheet, a table's columns may have other widths. */
function goesOn(table: Grid, next: Grid): boolean {
  return (
    table.columns === next.columns &&
    table.isRuled === next.isRuled &&
    table.lines.at(-1)?.line.area !== next.lines[0]?.line.area
  );
}
