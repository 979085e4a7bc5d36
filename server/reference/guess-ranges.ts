import type { Columns } from "../model/town/meanings.ts";
import { asColumns, bestColumn, type Column } from "./profile-columns.ts";

const FILLER = "(?:address|addr|adrs|add|adr|ad|hn|house|number|num|no|range|rng|block|blk|a)*";
const SIDES = {
  left: "(?:left|lft|lf|lt|l|esquerdo|esq|e|izq|gauche|g)",
  right: "(?:right|rgt|rt|r|direito|dir|der|droite|d)",
};
const ENDS = {
  From: "(?:from|frm|fr|f|low|lo|min|start|begin|beg|inicial|ini|1)",
  To: "(?:to|t|high|hi|max|end|final|fim|fin|2)",
};
const MIN_ROWS_BY_CONTENTS = 10;

/** The columns of the house numbers at the ends of each side of a segment. */
export function guessRanges(columns: Column[]): Columns {
  const numeric = columns.filter(
    ({ cells, filled }) => filled > 0 && cells.every((cell) => !cell || !/\p{L}{3}/u.test(cell)),
  );
  const ends =
    byNames(numeric, "^") ?? byNames(numeric, "") ?? wholeRanges(columns) ?? sideless(numeric) ?? byContents(numeric);
  // NENA's AdNumPre_L holds the N of N100 to N198.
  const prefix = (side: string): Column | undefined =>
    bestColumn(columns, ({ key }) => new RegExp(`^ad+r?numpre${side}$`).test(key) && 1);
  return ends ? { ...ends, ...asColumns("leftPrefix", prefix("l")), ...asColumns("rightPrefix", prefix("r")) } : {};
}

/** `L_F_ADD`, `FromLeft`, `TOADDR_R`. Names with a prefix, such as `Potential_L_From`, are the second choice. */
function byNames(columns: Column[], anchor: string): Columns | undefined {
  const found = Object.entries(SIDES).flatMap(([side, sideWords]) =>
    Object.entries(ENDS).map(([end, endWords]) => {
      const pattern = new RegExp(
        `${anchor}${FILLER}(?:${sideWords}${FILLER}${endWords}|${endWords}${FILLER}${sideWords})${FILLER}$`,
      );
      return [side + end, bestColumn(columns, ({ key }) => pattern.test(key) && 1)?.name];
    }),
  );
  return new Set(found.map(([, name]) => name)).size === 4 && found.every(([, name]) => name)
    ? Object.fromEntries(found)
    : undefined;
}

/** `ADDRESS_L` and `ADDRESS_R`, each holding a range such as `101-199`. */
function wholeRanges(columns: Column[]): Columns | undefined {
  const [left, right] = Object.values(SIDES).map((words) => {
    const pattern = new RegExp(`^${FILLER}${words}${FILLER}$`);
    return bestColumn(
      columns,
      ({ key, cells }) => pattern.test(key) && cells.filter((cell) => /^\d+ ?[-–] ?\d+$/.test(cell)).length,
    )?.name;
  });
  return left && right ? { leftFrom: left, leftTo: left, rightFrom: right, rightTo: right } : undefined;
}

function sideless(columns: Column[]): Columns | undefined {
  const [from, to] = Object.values(ENDS).map((words) => {
    const pattern = new RegExp(`^${FILLER}${words}${FILLER}$`);
    return bestColumn(columns, ({ key }) => pattern.test(key) && /ad|num|hn|house/.test(key) && 1)?.name;
  });
  return from && to ? { from, to } : undefined;
}

/** Two pairs of columns, each of one parity and the other's opposite, in the usual order: left before right. */
function byContents(columns: Column[]): Columns | undefined {
  const pairs = columns.flatMap((a, at) =>
    columns.slice(at + 1).flatMap((b) => (hasParity(a, b, 0) ? [[a, b] as const] : [])),
  );
  for (const [leftFrom, leftTo] of pairs) {
    const right = pairs.find(([from]) => hasParity(leftFrom, from, 1));
    if (right)
      return { leftFrom: leftFrom.name, leftTo: leftTo.name, rightFrom: right[0].name, rightTo: right[1].name };
  }
  return undefined;
}

function hasParity(a: Column, b: Column, remainder: number): boolean {
  const rows = a.cells
    .map((cell, at) => [Number(cell), Number(b.cells[at])] as const)
    .filter(([x, y]) => x > 0 && y > 0);
  const fitting = rows.filter(([x, y]) => Math.abs(x - y) % 2 === remainder && Math.abs(x - y) <= 200);
  const isVaried = new Set(rows.map(([x]) => x)).size > 3 && rows.some(([x, y]) => x !== y);
  return rows.length >= MIN_ROWS_BY_CONTENTS && isVaried && fitting.length >= rows.length * 0.9;
}
