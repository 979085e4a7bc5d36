import { type Cheerio, type CheerioAPI, load } from "cheerio/slim";
import type { AnyNode, Element } from "domhandler";
import type { Page } from "./page.ts";

/** Wraps nodes of any page. There is only this one, since each `load` makes a class, and that slows all of cheerio. */
export const $: CheerioAPI = load("<p>");

/** Selects in the page's own tree. Given the source instead, cheerio would parse it with no limit on depth. */
export function selectOn(page: Page, selector: string): Cheerio<Element> {
  return $(page.dom).find(selector);
}

/** Throws if this is no CSS selector. `$(selector)` would read one that begins with "<" as markup. */
export function checkSelector(selector: string): void {
  $.root().find(selector);
}

export function htmlOf(nodes: AnyNode[]): string {
  return load(nodes, { xml: { xmlMode: false, encodeEntities: "utf8" } }).html();
}
