import { type CheerioAPI, load } from "cheerio/slim";
import type { AnyNode } from "domhandler";
import type { Page } from "./page.ts";

/** Selects and edits in the page's own tree. Given the source instead, cheerio would parse it with no limit on depth. */
export function queryOn(page: Page): CheerioAPI {
  return load(page.dom);
}

/** Throws if this is no CSS selector. `$(selector)` would read one that begins with "<" as markup. */
export function checkSelector(selector: string): void {
  load("<p>").root().find(selector);
}

export function htmlOf(nodes: AnyNode[]): string {
  return load(nodes, { xml: { xmlMode: false, encodeEntities: "utf8" } }).html();
}
