import { nameFrom } from "../../server/model/layer/field-names.ts";
import { type PageText, type Piece, type Span, wholeOf } from "./page-text.ts";
import type { Picked } from "./pick.ts";

/** A caption in the same text as its value: "Phone: 555 0100". A time or a web address is not one. */
const CAPTION = /^(\p{L}[\p{L} .-]{0,24}?(?:(?<=\p{L})[ -]?\d\d?)?) ?(?::\s+|：\s*)(?=\S)/u;
const CAPTION_BEFORE = /(?:^|\n)(\p{L}[\p{L}\d .-]{0,24}?) ?[:：]\s*$/u;
const HEADINGS = "h1, h2, h3, h4, h5, h6, a";
const TERMS = 'dt, label, [class*="label" i]';
const NAME_WORDS = 3;
const SHAPE_DEPTH = 3;

const NAMES_BY_VALUE: [string, RegExp][] = [
  ["email", /^\S+@\S+\.\w+$/],
  ["website", /^(https?:\/\/|www\.)\S+$/i],
  ["price", /^(\p{Sc}|R\$) ?\d|\d ?\p{Sc}$/u],
  ["date", /^\d{1,4}([./-])\d{1,2}\1\d{2,4}$|^(\p{L}+,? )?(\p{L}{3,9}\.? \d{1,2}|\d{1,2} \p{L}{3,9}),? \d{4}$/u],
  ["time", /^\d{1,2}(:\d\d ?([ap]\.?m\.?)?| ?[ap]\.?m\.?)$/i],
  ["postcode", /^\d{5}(-\d{3,4})?$/],
  ["phone", /^\+?(?:[ ()./-]*\d){7,15}$/],
];
const NAMES_IN_CLASSES =
  /(?:^|[\s_-])(title|description|summary|category|type|status|price|date|time|hours|phone|fax|email|city|town|state|street|venue|rating|note)(?:$|[\s_-])/i;

/** What a click on a piece takes: all of it, but for a caption. A heading's colon is part of the heading. */
export function clickedSpan(piece: Piece, text: string): Span {
  const { start, end } = wholeOf(piece);
  const caption = piece.node.parentElement?.closest(HEADINGS) ? null : CAPTION.exec(text.slice(start, end));
  return { start: start + (caption?.[0].length ?? 0), end };
}

/** `element` is what was clicked, where that has no text of its own, as in a link on a picture or a button. */
export function describePick(page: PageText, text: string, span: Span, isClick: boolean, element?: Element): Picked {
  const holder = element ?? page.pieceHolding(span.start)?.node.parentElement ?? undefined;
  const shape = shapeOf(holder);
  return {
    ...span,
    isClick,
    element: holder,
    link: holder?.closest("[data-link]")?.getAttribute("data-link") ?? undefined,
    name: nameFor(text, span, holder),
    looksLike: (offset) => shapeOf(page.pieceHolding(offset)?.node.parentElement) === shape,
  };
}

function nameFor(text: string, { start, end }: Span, holder: Element | undefined): string {
  if (start === end) return "link";
  const value = text.slice(start, end).trim();
  const clues = [
    termOf(holder, value),
    CAPTION_BEFORE.exec(text.slice(Math.max(start - 30, 0), start))?.[1],
    holder?.getAttribute("data-heading") ?? headingOf(holder),
    NAMES_BY_VALUE.find(([, pattern]) => pattern.test(value))?.[0],
    holder?.closest("[itemprop]:not([itemscope])")?.getAttribute("itemprop"),
    NAMES_IN_CLASSES.exec(`${holder?.getAttribute("class")} ${holder?.parentElement?.getAttribute("class")}`)?.[1],
  ];
  const names = clues.map((clue) => nameFrom(clue?.trim().split(/\s+/).slice(0, NAME_WORDS).join(" ") ?? ""));
  // A letter that stands for nothing that is known says less than the value does.
  return names.find((name) => name && !/^[a-z]$/.test(name)) ?? "field";
}

/** The `<dt>` or label of a value that has no caption of its own. In JSON, that is its key. */
function termOf(holder: Element | undefined, value: string): string | undefined {
  const box = holder?.closest("dd") ?? holder;
  const [own = ""] = box?.textContent.split(value) ?? [];
  if (CAPTION_BEFORE.test(own.trim())) return undefined;
  let before = box?.previousElementSibling;
  while (before?.matches("dd")) before = before.previousElementSibling;
  return before?.matches(TERMS) ? before.textContent : undefined;
}

/** That of a table's column, or else of its row. */
function headingOf(holder: Element | undefined): string | undefined {
  const cell = holder?.closest("td");
  const headings = [cell?.closest("table")?.rows[0]?.cells[cell.cellIndex], cell?.previousElementSibling];
  return headings.find((heading) => heading?.matches("th, thead td"))?.textContent;
}

/** Rows are often striped by class, so only the nearest element's classes count. */
function shapeOf(element: Element | null | undefined, depth = SHAPE_DEPTH): string {
  if (!element || !depth) return "";
  const column = (element as HTMLTableCellElement).cellIndex ?? "";
  const classes = depth === SHAPE_DEPTH ? element.getAttribute("class") : "";
  return `${shapeOf(element.parentElement, depth - 1)}/${element.localName}${column}.${classes}`;
}
