import { choicesOf } from "./choices.ts";
import { type Draft, startOf, withChoices } from "./draft.ts";

export const CONTROLS = '[data-link], button, input, [role="button"], [role="link"]';
const LABELS = ["rel", "aria-label", "title", "value", "id", "name"];

/** Takes what was clicked in the copy of a page as the way to its next one. Nothing, if it cannot be. */
export function withNextControl(draft: Draft, clicked: Element): Draft | undefined {
  const page = draft.pages[draft.page];
  const unset = { next: true, loadMore: undefined, paging: undefined };
  if (page?.kind === "json") {
    const next = pathTo(clicked).join(".");
    return next ? withChoices(draft, { ...unset, next }) : undefined;
  }
  const control = clicked.closest(CONTROLS) ?? clicked;
  const link = control.getAttribute("data-link") ?? "";
  const isLink = /^https?:/.test(link) && link.split("#")[0] !== page?.url.split("#")[0];
  // A search's pages are turned in its session, by a link or a postback. Their numbers are followed unasked.
  if (choicesOf(draft).form) {
    const next = /^\d+$/.test(control.textContent.trim()) || selectorOf(control, "contains");
    return next ? withChoices(draft, { ...unset, next }) : undefined;
  }
  // The link "2" leads to page 2 from every page, so the pages are counted up instead.
  if (/^\d+$/.test(control.textContent.trim())) {
    // Where a script turns the pages, the browser finds each next control by itself.
    if (!isLink) return withChoices({ ...draft, render: true }, unset);
    const series = seriesOf(page?.url ?? "", link, Number(control.textContent));
    if (!series) return undefined;
    const others = startOf(draft).split("\n").slice(1);
    return withChoices(draft, { ...unset, start: [series.template, ...others].join("\n"), paging: series.paging });
  }
  const selector = selectorOf(control, isLink ? "contains" : "has-text");
  if (!selector) return undefined;
  // What has no address works by a script, so a browser must press it.
  return isLink
    ? withChoices(draft, { ...unset, next: selector })
    : withChoices({ ...draft, render: true }, { ...unset, loadMore: selector });
}

/** How the first page's address is counted up to that of page number `ordinal`. */
export function seriesOf(
  first: string,
  link: string,
  ordinal: number,
): { template: string; paging: { from: number; step: number } } | undefined {
  // The odd parts are the numbers.
  const [own, parts] = [first.split(/((?<!%\w?)\d+)/), link.split(/((?<!%\w?)\d+)/)];
  const isAlike = own.length === parts.length;
  const at = parts.findLastIndex((part, n) => n % 2 && (isAlike ? part !== own[n] : !own.includes(part)));
  const value = Number(parts[at]);
  // An address with no number is page 1, page 0 or offset 0, or at 11 or 21 the first row.
  const from = isAlike ? Number(own[at]) : Number(value === ordinal || (value > ordinal && value % 5 === 1));
  const step = (value - from) / (ordinal - 1);
  return Number.isInteger(step) && step > 0
    ? { template: parts.with(at, "{page}").join(""), paging: { from, step } }
    : undefined;
}

/** The keys that lead to a key or a value of JSON, which is shown as nested lists. */
function pathTo(element: Element | null): string[] {
  const part = element?.closest("dt, dd, li");
  if (!part) return [];
  const key = part.matches("li")
    ? String([...(part.parentElement?.children ?? [])].indexOf(part))
    : (part.matches("dt") ? part : part.previousElementSibling)?.textContent;
  return [...pathTo(part.parentElement), key ?? ""];
}

/** By what it says before how it is styled: on later pages, the way back has the same classes. */
function selectorOf(control: Element, textTest: string): string | undefined {
  const tag = control.localName;
  const words = control.textContent
    .split(/\d+|\s{2,}|\n/)
    .map((part) => part.trim())
    .find(Boolean);
  const marks = (element: Element | null, names: string[]): string[] =>
    names.flatMap((name) => {
      const value = element?.getAttribute(name);
      return value && !/\d/.test(value) ? `[${name}="${CSS.escape(value)}"]` : [];
    });
  const classes = (element: Element | null): string[] =>
    [...(element?.classList ?? [])].map((name) => `.${CSS.escape(name)}`);
  const inner = [...control.querySelectorAll("*")].flatMap((icon) => [
    ...marks(icon, ["alt", "aria-label"]),
    ...classes(icon),
  ]);
  const isOnly = (matches: Element[]): boolean =>
    matches.every(
      (other) =>
        other.getAttribute("data-link") === control.getAttribute("data-link") &&
        other.textContent === control.textContent,
    );
  const all = (selector: string): Element[] => [...control.ownerDocument.querySelectorAll(selector)];
  const labelled = marks(control, LABELS)
    .map((mark) => tag + mark)
    .find((selector) => isOnly(all(selector)));
  if (labelled) return labelled;
  if (words && isOnly(all(tag).filter(({ textContent }) => textContent.includes(words))))
    return `${tag}:${textTest}(${JSON.stringify(words)})`;
  return [
    ...inner.map((mark) => `${tag}:has(${mark})`),
    ...classes(control).map((mark) => tag + mark),
    ...classes(control.parentElement).flatMap((mark) => [`${mark} > ${tag}`, `${mark} > ${tag}:last-child`]),
  ].find((selector) => control.matches(selector) && isOnly(all(selector)));
}
