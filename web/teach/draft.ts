import type { Field, Lesson, LinkedDocuments, OpenedPage, Resumed, Teaching } from "../../server/contract/teaching.ts";
import type { SourceSettings } from "../../server/model/source/source.ts";

export type Level = "list" | "detail";

/** One step down the nested table: a column, and a row or item of its cell. */
export interface Step {
  field: string;
  index: number;
}

/** The cell that the next click on the page fills. `example` may be the blank row after the last. */
export interface Cursor {
  example: number;
  path: Step[];
  /** The person put it there, so it stays even on a value that was worked out. */
  isChosen?: boolean;
}

/** All that the screen holds of a site. Every change makes a new one, so that it can be undone. */
export interface Draft {
  teaching: Teaching;
  pages: Record<string, OpenedPage>;
  level: Level;
  /** The page in view. */
  page: string;
  cursor?: Cursor;
  /** The example that was last touched, and the value last clicked into it. */
  row?: number;
  lastFilled?: Cursor;
  /** The next click on the page is not a value, but the link to a record's own page, or the way to the next page. */
  choosing?: "link" | "next";
  render: boolean;
  /** The first documents that the start page links to, where those are what is taught. */
  linked?: string[];
  /** Of the source that is being taught again. */
  settings?: SourceSettings;
  revision?: string;
  /** What the form for saving holds, where it is not the default. */
  choices?: Partial<Choices>;
}

export interface Choices
  extends Pick<SourceSettings, "name" | "layer" | "key" | "schedule" | "timezone" | "next" | "loadMore" | "documents"> {
  archive?: boolean;
  /** Null takes away the source's. */
  form?: SourceSettings["form"] | null;
  /** As typed, an address to a line. */
  start: string;
  paging?: { from: number; step: number };
}

export const UNPOINTED = { cursor: undefined, row: undefined, lastFilled: undefined, choosing: undefined };

export function startDraft(page: OpenedPage, render: boolean): Draft {
  const list = { pages: [], fields: firstFields(), examples: [] };
  return withPage({ teaching: { list }, pages: {}, level: "list", page: page.id, render }, page);
}

/** Teaches one of the documents that a page links to. The crawl still starts at that page. */
export function withDocuments(draft: Draft, { wanted, urls }: LinkedDocuments, document: OpenedPage): Draft {
  const started = {
    ...draft,
    teaching: { ...draft.teaching, list: { pages: [], fields: firstFields(), examples: [] } },
  };
  const choices = { start: startOf(draft), documents: wanted };
  return withPage(withChoices({ ...started, linked: urls }, choices), document);
}

export function resumedDraft({ teaching, pages, settings, revision }: Resumed): Draft {
  return {
    teaching,
    settings,
    revision,
    choices: { key: settings.key },
    pages: Object.fromEntries(pages.map((page) => [page.id, page])),
    level: "list",
    page: teaching.list.pages[0] ?? "",
    render: settings.render,
  };
}

export function firstFields(): Field[] {
  return ["name", "address"].map((name) => newField(name));
}

export function newField(name: string, kind: Field["kind"] = "text"): Field {
  const id = `c${Math.random().toString(36).slice(2, 10)}`;
  return { id, name, kind, ...(kind === "table" && { fields: [newField("item"), newField("value")] }) };
}

export function lessonOf({ teaching, level }: Draft): Lesson {
  return teaching[level] ?? teaching.list;
}

export function withLesson(draft: Draft, changes: Partial<Lesson>): Draft {
  return { ...draft, teaching: { ...draft.teaching, [draft.level]: { ...lessonOf(draft), ...changes } } };
}

export function withChoices(draft: Draft, changes: Partial<Choices>): Draft {
  return { ...draft, choices: { ...draft.choices, ...changes } };
}

/** Where the crawl will start: by default where the source does, or at the first page that was opened. */
export function startOf({ choices, settings, pages, teaching }: Draft): string {
  const first = pages[teaching.list.pages[0] ?? ""]?.link ?? "";
  return choices?.start ?? settings?.start.join("\n") ?? (URL.canParse(first) ? first : "");
}

/** Adds a page that the person named. The crawl starts there too, unless it would come to it anyway. */
export function withAnotherPage(draft: Draft, page: OpenedPage): Draft {
  const starts = startOf(draft).split(/\s+/).filter(Boolean);
  const open = draft.teaching.list.pages.flatMap((id) => draft.pages[id] ?? []);
  const isReached =
    [...starts, ...open.map(({ next }) => next)].includes(page.link) || Boolean(draft.linked && page.document);
  const isStart = draft.level === "list" && URL.canParse(page.link) && !isReached;
  return withPage(isStart ? withChoices(draft, { start: [...starts, page.link].join("\n") }) : draft, page);
}

/** Adds a page to the lesson in view, and shows it. */
export function withPage(draft: Draft, page: OpenedPage): Draft {
  const pages = [...new Set([...lessonOf(draft).pages, page.id])];
  return showing(withLesson({ ...draft, pages: { ...draft.pages, [page.id]: page } }, { pages }), draft.level, page.id);
}

export function withoutPage(draft: Draft, id: string): Draft {
  const { pages, examples } = lessonOf(draft);
  const left = { pages: pages.filter((page) => page !== id), examples: examples.filter(({ page }) => page !== id) };
  const link = draft.pages[id]?.link ?? "";
  const isOwn = draft.level === "list" && !draft.settings?.start.includes(link);
  const start = draft.choices?.start?.split("\n").filter((line) => !isOwn || line !== link);
  return showing(withLesson(withChoices(draft, { start: start?.join("\n") || undefined }), left), draft.level);
}

export function showing(draft: Draft, level: Level, page = draft.teaching[level]?.pages[0] ?? ""): Draft {
  return { ...draft, ...UNPOINTED, level, page };
}

/** Starts on the detail pages, with the one that the list's field `link` led to. */
export function withDetail(draft: Draft, link: string, page: OpenedPage): Draft {
  const { list } = draft.teaching;
  const unused = list.fields.filter(({ id }) => list.examples.every(({ cells }) => !cells[id]?.length) && id !== link);
  // What the list did not have, such as the address, is looked for here.
  const teaching = {
    ...draft.teaching,
    list: { ...list, fields: list.fields.filter((field) => !unused.includes(field)) },
    detail: { link, pages: [], fields: unused, examples: [] },
  };
  return withPage({ ...draft, level: "detail", teaching }, page);
}

export function withoutDetail(draft: Draft): Draft {
  return showing({ ...draft, teaching: { ...draft.teaching, detail: undefined } }, "list");
}

/** Takes a suggestion's table or ontology, and keeps the pages that are open. */
export function withSuggestion(draft: Draft, { fields, examples, ontology }: Lesson): Draft {
  return { ...withLesson(draft, { fields, examples, ontology }), ...UNPOINTED };
}

export function withoutExample(draft: Draft, row: number): Draft {
  return { ...withLesson(draft, { examples: lessonOf(draft).examples.toSpliced(row, 1) }), ...UNPOINTED };
}
