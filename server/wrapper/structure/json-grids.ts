import { remember } from "../../lib/collections.ts";
import { append, groupBy } from "../../lib/group-by.ts";
import { isJsonObject, type Json, type JsonObject } from "../../page/embedded-json.ts";
import type { Page } from "../../page/page.ts";
import { jsonText } from "../apply-json.ts";
import { filterSegment, keySegment } from "../rules/json-path.ts";
import type { Cell, Column, Grid } from "./grid.ts";

export interface JsonGrid extends Grid {
  /** The JSONPath to the rows. */
  path: string;
  /** Their schema.org type, if they have one. */
  type?: string;
  columns: JsonColumn[];
}

export interface JsonColumn extends Column {
  /** From the row. */
  path: string;
}

interface Row {
  page: Page;
  object: JsonObject;
}

const MAX_DEPTH = 12;
const MAX_FIELD_DEPTH = 3;
const MAX_COLUMNS = 200;
/** JSON has no offsets, so each column gets a stretch of its own, by which its parts are seen to overlap. */
const STRETCH = 1e6;

/** A grid for the objects at each path of the pages' JSON. */
export function jsonGridsOf(pages: Page[]): JsonGrid[] {
  const byPath = new Map<string, Row[]>();
  function visit(value: Json, path: string, page: Page, depth: number): void {
    if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return;
    if (isJsonObject(value)) append(byPath, path, { page, object: value });
    const isKeyed = isJsonObject(value) && Object.keys(value).every((key) => /\d/.test(key));
    for (const [key, child] of Object.entries(value)) {
      visit(child, path + (Array.isArray(value) || isKeyed ? "[*]" : keySegment(key)), page, depth + 1);
    }
  }
  for (const page of pages) visit(page.json, "$", page, 0);
  return [...byPath].flatMap(([path, rows]) => {
    const types = groupBy(rows, ({ object }) => [object["@type"]].flat()[0]?.toString());
    // At the top of JSON-LD, a page's publisher stands beside its subject.
    if (path !== "$.ld[*]" || rows.some(({ object }) => typeof object["@type"] !== "string")) {
      return { ...gridAt(path, rows), type: [...types.keys()][0] };
    }
    return [...types].map(([type, same]) => ({ ...gridAt(`$.ld${filterSegment("@type", type ?? "")}`, same), type }));
  });
}

function gridAt(path: string, rows: Row[]): JsonGrid {
  const columns = new Map<string, JsonColumn>();
  function visit(value: Json, keys: string[], from: string, row: number, isList: boolean): void {
    if (isJsonObject(value)) {
      for (const [key, child] of keys.length < MAX_FIELD_DEPTH && !isList ? Object.entries(value) : []) {
        visit(child, [key, ...keys], from + keySegment(key), row, false);
      }
    } else if (Array.isArray(value)) {
      for (const item of isList ? [] : value) visit(item, keys, from, row, true);
    } else if (jsonText(value) && (columns.has(from) || columns.size < MAX_COLUMNS)) {
      const column = remember(columns, from, () => emptyColumn(from, keys, rows.length));
      column.isList ||= isList;
      column.cells[row]?.push({ text: jsonText(value), start: 0, end: 0 });
    }
  }
  for (const [row, { object }] of rows.entries()) visit(object, [], "$", row, false);
  return { path, pages: rows.map(({ page }) => page), columns: [...columns.values()].map(withOffsets) };
}

function emptyColumn(path: string, names: string[], rows: number): JsonColumn {
  const cells: Cell[][] = Array.from({ length: rows }, () => []);
  return { path, names, cells, isList: false, isLeaf: true, isWhole: true, isHeading: false };
}

function withOffsets(column: JsonColumn, n: number): JsonColumn {
  const start = n * STRETCH;
  const cells = column.cells.map((row) => row.map(({ text }) => ({ text, start, end: start + text.length })));
  return { ...column, cells };
}
