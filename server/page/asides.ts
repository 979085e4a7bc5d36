import { type AnyNode, type Element, isTag } from "domhandler";
import type { Page } from "./page.ts";

/** Longer hidden text is the rest of a paragraph, or a closed tab, which a reader can open. */
const MAX_HIDDEN_LENGTH = 60;
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const HIDING_CLASS = /(^|\s)(hidden|d-none|sort-?key)(\s|$)/;
/** `hidden md:inline` shows on a wider screen. */
const SHOWING_CLASS = /\w:(inline|block|flex|table)|(^|\s)d-\w\w-/;
const STRIKING_CLASS = /(^|[\s_-])(strike(through|out)?|line-through|(old|was)[_-]?price|price[_-]+(old|was))(\s|$)/i;
const ITEMS = /^(li|dd|dt|tr|td|th|option)$/;
/** Struck words beside one of these have not been replaced: they say what it is that is off. */
const STATUS = /cancel|postpon|reschedul|closed|sold|withdr|rented|abgesagt|entfällt|annul|adiad/i;

/** Text that stands in the same line as a value and is no part of it: a hidden sort key, or what the value replaces. */
export function asidesOn(page: Page): Map<AnyNode, "hidden" | "struck"> {
  const asides = new Map<AnyNode, "hidden" | "struck">();
  for (const node of page.visible.spans.keys()) {
    if (!isTag(node)) continue;
    const why = isHidden(node) ? "hidden" : isStruck(node) ? "struck" : undefined;
    if (why && !ITEMS.test(node.name) && (why === "hidden" ? isSortKey : isReplaced)(node, page)) asides.set(node, why);
  }
  return asides;
}

export function isHidden({ attribs: { hidden, style, class: classes } }: Element): boolean {
  return (
    hidden !== undefined ||
    (style !== undefined && HIDING_STYLE.test(style)) ||
    (classes !== undefined && HIDING_CLASS.test(classes) && !SHOWING_CLASS.test(classes))
  );
}

function isStruck({ name, attribs: { style, class: classes } }: Element): boolean {
  return (
    name === "s" ||
    name === "del" ||
    name === "strike" ||
    style?.includes("line-through") === true ||
    (classes !== undefined && STRIKING_CLASS.test(classes))
  );
}

/** Items of a list that wait behind "show more" are hidden too, but are built like those that show. */
function isSortKey(element: Element, page: Page): boolean {
  const own = textOf(element, page);
  if (!own || own.length > MAX_HIDDEN_LENGTH || own.includes("\n")) return false;
  const shown = neighboursOf(element, page).filter((other) => !isTag(other) || !isHidden(other));
  const kindOf = (node: AnyNode): string | undefined =>
    isTag(node) ? node.attribs.class?.split(" ").find((name) => !HIDING_CLASS.test(name)) : undefined;
  const isOneLine = (element.parent as Element).name === "td" || !/^(div|p|h\d)$/.test(element.name);
  return isOneLine && shown.length > 0 && !shown.some((other) => kindOf(other) && kindOf(other) === kindOf(element));
}

/** A figure is replaced by a figure, and words by any others in their line. */
function isReplaced(element: Element, page: Page): boolean {
  const own = textOf(element, page);
  const { parent } = element;
  const whole = parent && isTag(parent) && textOf(parent, page) === own && !ITEMS.test(parent.name) ? parent : element;
  const beside = neighboursOf(whole, page).filter((other) => !isTag(other) || !isStruck(other));
  const texts = beside.map((other) => textOf(other, page));
  if (!own || own.includes("\n") || texts.some((text) => STATUS.test(text) && !/\d/.test(text))) return false;
  const isPrice = (text: string): boolean => /\p{Sc}/u.test(text);
  if (isPrice(own)) return texts.some(isPrice);
  const { spans, text } = page.visible;
  return beside.some((other, n) => {
    const isInLine = text[Math.max(spans.get(whole)?.start ?? 0, spans.get(other)?.start ?? 0)] !== "\n";
    const isValue = /[\p{L}\p{N}][^:]*$/u.test(texts[n] ?? "");
    return isInLine && isValue && /\d/.test(own) === /\d/.test(texts[n] ?? "");
  });
}

/** The nearest node with some text on each side. */
function neighboursOf(element: Element, page: Page): AnyNode[] {
  return (["prev", "next"] as const).flatMap((side) => {
    let node = element[side];
    while (node && !isTag(node) && !textOf(node, page)) node = node[side];
    return node && textOf(node, page) ? [node] : [];
  });
}

function textOf(node: AnyNode, { visible }: Page): string {
  const { start = 0, end = 0 } = visible.spans.get(node) ?? {};
  return visible.text.slice(start, end).trim();
}
