import {
  type Cells,
  type Entry,
  type Example,
  type Field,
  type FoundRecord,
  indexAmong,
  isNestedField,
  valuesIn,
} from "../../server/contract/teaching.ts";
import { type Cursor, type Draft, lessonOf, type Step, UNPOINTED, withLesson } from "./draft.ts";

/** An example's own cells, over those that were worked out for it. */
export function shownCells(draft: Draft, found: FoundRecord[], row: number): Cells {
  const { fields, examples } = lessonOf(draft);
  const example = examples[row];
  if (!example || example.rejected) return example?.cells ?? {};
  return { ...found[indexAmong(found, fields, example)]?.cells, ...example.cells };
}

/** Where the next click goes. With no cursor, the click itself says what it is. */
export function cursorOf(draft: Draft, found: FoundRecord[]): Cursor | undefined {
  const { fields, examples, ontology } = lessonOf(draft);
  const { cursor } = draft;
  if (ontology) return undefined;
  if (!cursor) return examples.length || !fields[0] ? undefined : { example: 0, path: pathInto(fields[0]) };
  const top = cursor.path[0]?.field ?? "";
  const shown = shownCells(draft, found, cursor.example);
  const isWorkedOut = shown[top] && !examples[cursor.example]?.cells[top];
  return isWorkedOut && !cursor.isChosen ? firstBlank(fields, shown, cursor.example, top) : cursor;
}

/** Puts a value in a cell, or with none takes it out, and moves the cursor on. */
export function fill(draft: Draft, found: FoundRecord[], at: Cursor, entry: Entry | undefined): Draft {
  const { fields, examples } = lessonOf(draft);
  const top = at.path[0]?.field ?? "";
  const shown = shownCells(draft, found, at.example);
  const example = examples[at.example] ?? { page: draft.page, cells: {} };
  const cells = { ...example.cells, [top]: withEntry(shown, at.path, entry)[top] ?? [] };
  const filled = withLesson(draft, { examples: examples.toSpliced(at.example, 1, { ...example, cells }) });
  const isCorrection = entryAt(shown, at.path) !== undefined;
  const path = isCorrection ? undefined : nextWithin(fields, at.path, entry === undefined);
  const cursor = path ? { example: at.example, path } : firstBlank(fields, { ...shown, ...cells }, at.example, top);
  return { ...filled, cursor, row: at.example, lastFilled: entry && at };
}

/** Leaves a list or a nested table as it stands, for the next column. */
export function leaveColumn(draft: Draft, found: FoundRecord[], { example, path }: Cursor): Draft {
  const cursor = firstBlank(lessonOf(draft).fields, shownCells(draft, found, example), example, path[0]?.field);
  return { ...draft, cursor };
}

/** Takes a found record into the table, to correct it or to reject it, unless it is there. */
export function adopt(draft: Draft, found: FoundRecord[], index: number, rejected = false): Draft {
  const { fields, examples } = lessonOf(draft);
  const { page, cells } = found[index] as FoundRecord;
  const known = examples.findIndex((example) => !example.rejected && indexAmong(found, fields, example) === index);
  const row = known < 0 ? examples.length : known;
  const first = fields.find(({ id }) => cells[id])?.id ?? "";
  // The rest stay worked out, so that a correction elsewhere can still put them right.
  const kept: Example = examples[row] ?? { page, cells: { [first]: cells[first] ?? [] } };
  const changed = withLesson(draft, {
    examples: examples.toSpliced(row, 1, rejected ? { page, cells, rejected } : kept),
  });
  return { ...changed, ...UNPOINTED, page, row };
}

export function entryAt(cells: Cells, [step, ...rest]: Step[]): Entry | undefined {
  const entry = step && cells[step.field]?.[step.index];
  return rest.length ? entryAt(entry?.cells ?? {}, rest) : entry;
}

export function fieldsAlong(fields: Field[], [step, ...rest]: Step[]): Field[] {
  const field = fields.find(({ id }) => id === step?.field);
  return field ? [field, ...fieldsAlong(field.fields ?? [], rest)] : [];
}

/** The first value that a column can hold, in its row number `index`. */
export function pathInto(field: Field, index = 0): Step[] {
  const inner = isNestedField(field) && field.fields?.[0];
  return [{ field: field.id, index }, ...(inner ? pathInto(inner) : [])];
}

export function isRepeated({ kind }: Field): boolean {
  return kind === "list" || kind === "table";
}

/** The part of the page's text over which some cells' values lie. */
export function spanOf(fields: Field[], cells: Cells): { start: number; end: number } | undefined {
  const places = valuesIn(fields, cells).flatMap(({ entry: { start, end } }) =>
    start === undefined ? [] : [start, end ?? start],
  );
  return places.length ? { start: Math.min(...places), end: Math.max(...places) } : undefined;
}

function withEntry(cells: Cells, [step, ...rest]: Step[], entry: Entry | undefined): Cells {
  if (!step) return cells;
  const entries = cells[step.field] ?? [];
  const inner = rest.length ? withEntry(entries[step.index]?.cells ?? {}, rest, entry) : undefined;
  const made = inner ? Object.values(inner).some(({ length }) => length) && { cells: inner } : entry;
  return { ...cells, [step.field]: entries.toSpliced(step.index, 1, ...(made ? [made] : [])) };
}

/** The next place inside the same column. Passing over the start of a new item or row ends its list. */
function nextWithin(fields: Field[], [step, ...rest]: Step[], isPassed: boolean): Step[] | undefined {
  const field = fields.find(({ id }) => id === step?.field);
  if (!step || !field) return undefined;
  const inner = field.fields ?? [];
  const deeper = nextWithin(inner, rest, isPassed);
  if (deeper) return [step, ...deeper];
  const sibling = rest[0] && inner[inner.findIndex(({ id }) => id === rest[0]?.field) + 1];
  if (sibling) return [step, ...pathInto(sibling)];
  return isRepeated(field) && !(isPassed && !rest.length) ? pathInto(field, step.index + 1) : undefined;
}

function firstBlank(fields: Field[], cells: Cells, example: number, after?: string): Cursor | undefined {
  const blank = fields.slice(fields.findIndex(({ id }) => id === after) + 1).find(({ id }) => !cells[id]);
  return blank && { example, path: pathInto(blank) };
}
