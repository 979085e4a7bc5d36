import type { Field } from "../../server/contract/teaching.ts";
import { freeName } from "../../server/model/layer/field-names.ts";
import { pathInto } from "./cells.ts";
import { type Draft, lessonOf, newField, UNPOINTED, withChoices, withLesson, withoutDetail } from "./draft.ts";

const COLOURS = ["#ffe066", "#8ce99a", "#a5d8ff", "#fcc2d7", "#d0bfff", "#ffc078", "#99e9f2", "#d8f5a2"];

/** The colour of each column that holds values, by its id. */
export function coloursOf(fields: Field[]): Map<string, string> {
  const leaves = (level: Field[]): Field[] => level.flatMap((field) => (field.fields ? leaves(field.fields) : field));
  return new Map(leaves(fields).map(({ id }, n) => [id, COLOURS[n % COLOURS.length] as string]));
}

/** Adds a column, at the top level or inside a nested table. At the top, the cursor goes to it. */
export function addField(draft: Draft, field: Field, inside?: Field): Draft {
  const { fields, examples } = lessonOf(draft);
  const siblings = inside?.fields ?? fields;
  // A detail page's field would take the place of its namesake on the list.
  const others = inside ? [] : [...draft.teaching.list.fields, ...(draft.teaching.detail?.fields ?? [])];
  const added = {
    ...field,
    name: freeName(field.name, (name) => [...siblings, ...others].some((other) => other.name === name)),
  };
  if (inside) return changeField(draft, inside, { fields: [...siblings, added] });
  const isOpen = (row: number): boolean => examples[row]?.page === draft.page && !examples[row]?.rejected;
  const example = [draft.row ?? -1, ...examples.keys()].find(isOpen) ?? examples.length;
  const cursor = examples.length ? { example, path: pathInto(added), isChosen: true } : draft.cursor;
  return { ...withLesson(draft, { fields: [...fields, added] }), cursor };
}

export function changeField(draft: Draft, field: Field, changes: Partial<Field>): Draft {
  const changed = rearrange(draft, field, (siblings, at) => siblings.with(at, { ...field, ...changes }));
  if (!lessonOf(draft).fields.some(({ id }) => id === field.id)) return changed;
  const renamed = (names?: string[]): string[] | undefined =>
    names?.map((name) => (name === field.name ? (changes.name ?? name) : name));
  return {
    ...withChoices(changed, { key: renamed(draft.choices?.key) }),
    teaching: { ...changed.teaching, address: renamed(draft.teaching.address) },
  };
}

/** A text becomes a list whose next item is waited for, and a list keeps its first item. */
export function changeKind(draft: Draft, field: Field, kind: Field["kind"]): Draft {
  const changed = changeField(draft, field, { kind });
  const { fields, examples } = lessonOf(draft);
  if (!fields.includes(field)) return changed;
  const row = examples.findIndex(({ page, cells }) => page === draft.page && cells[field.id]?.length);
  if (kind === "list" && row >= 0) return { ...changed, row, cursor: { example: row, path: pathInto(field, 1) } };
  const cut = examples.map((example) => {
    const cell = example.cells[field.id];
    return cell ? { ...example, cells: { ...example.cells, [field.id]: cell.slice(0, 1) } } : example;
  });
  return { ...withLesson(changed, { examples: cut }), cursor: undefined };
}

export function moveLeft(draft: Draft, field: Field): Draft {
  return rearrange(draft, field, (siblings, at) => siblings.toSpliced(at, 1).toSpliced(Math.max(at - 1, 0), 0, field));
}

export function removeField(draft: Draft, field: Field): Draft {
  const left = { ...rearrange(draft, field, (siblings, at) => siblings.toSpliced(at, 1)), ...UNPOINTED };
  return draft.level === "list" && field.id === draft.teaching.detail?.link ? withoutDetail(left) : left;
}

/** `address` is what locates the records now, whether guessed or chosen. */
export function toggleAddress(draft: Draft, address: string[], { name }: Field): Draft {
  const { list, detail } = draft.teaching;
  const names = [...new Set([...list.fields, ...(detail?.fields ?? [])].map((field) => field.name))];
  const chosen = names.filter((other) => address.includes(other) !== (other === name));
  return { ...draft, teaching: { ...draft.teaching, address: chosen } };
}

export function blankField(kind: Field["kind"]): Field {
  return newField({ text: "field", link: "link", list: "items", table: "rows", group: "group" }[kind], kind);
}

function rearrange(draft: Draft, { id }: Field, change: (siblings: Field[], at: number) => Field[]): Draft {
  function descend(fields: Field[]): Field[] {
    const at = fields.findIndex((field) => field.id === id);
    if (at >= 0) return change(fields, at);
    return fields.map((field) => (field.fields ? { ...field, fields: descend(field.fields) } : field));
  }
  return withLesson(draft, { fields: descend(lessonOf(draft).fields) });
}
