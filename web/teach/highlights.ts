import { type Cells, type FoundRecord, type Lesson, valuesIn } from "../../server/contract/teaching.ts";
import { coloursOf } from "./columns.ts";
import type { PageText, Span } from "./page-text.ts";

export interface Mark {
  /** The name under which the browser keeps it. */
  name: string;
  css: string;
  spans: Span[];
}

/** Over the picture of a PDF, the copy makes it clear. */
const INK = "color: var(--ink, #16202a)";

export const POINTER: Omit<Mark, "spans"> = {
  name: "pointer",
  css: "background-color: var(--pointer, #087f5b); color: var(--ink, white)",
};

/** Each field's values in its colour, the examples underlined, and what was rejected struck out. */
export function marksOf({ fields, examples }: Lesson, found: FoundRecord[], page: string): Mark[] {
  const valuesOf = (rows: { page: string; cells: Cells }[]): (Span & { id: string })[] =>
    rows
      .flatMap((row) => (row.page === page ? valuesIn(fields, row.cells) : []))
      .flatMap(({ field, entry: { start, end = 0 } }) =>
        start === undefined || field.kind === "link" ? [] : { id: field.id, start, end },
      );
  const taught = valuesOf(examples.filter(({ rejected }) => !rejected));
  const all = [...valuesOf(found), ...taught];
  return [
    ...[...coloursOf(fields)].map(([id, colour], n) => ({
      name: `field-${n}`,
      css: `background-color: ${colour}; ${INK}`,
      spans: all.filter((value) => value.id === id),
    })),
    { name: "example", css: "text-decoration: underline 2px #16202a", spans: taught },
    {
      name: "rejected",
      css: "text-decoration: line-through 2px #c92a2a",
      spans: valuesOf(examples.filter(({ rejected }) => rejected)),
    },
  ];
}

/** Paints text without touching the page's elements. Gives the function that takes the paint off. */
export function paint(page: PageText, marks: Mark[]): () => void {
  const view = page.document.defaultView;
  if (!view) return () => {};
  const style = page.document.createElement("style");
  style.textContent = marks.map(({ name, css }) => `::highlight(${name}) { ${css} }`).join("\n");
  page.document.head.append(style);
  for (const mark of marks) light(page, mark.name, mark.spans);
  return () => {
    style.remove();
    for (const { name } of marks) light(page, name, []);
  };
}

export function light(page: PageText, name: string, spans: Span[], priority = 0): void {
  const view = page.document.defaultView;
  if (!view) return;
  const highlight = new view.Highlight(...spans.map((span) => page.rangeOf(span)));
  view.CSS.highlights.set(name, Object.assign(highlight, { priority }));
}
