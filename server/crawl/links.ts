import type { Page } from "../page/page.ts";
import { selectOn } from "../page/query.ts";

/** Gives a function that turns a link on the page into a web address, or into nothing if it is not one. */
export function linkResolver(page: Page): (href: string) => string | undefined {
  const declared = /<base\s/i.test(page.source) && selectOn(page, "base[href]").attr("href");
  const base = (declared && URL.parse(declared, page.url)?.href) || page.url;
  return (href) => {
    const url = /^\s*(#|$)/.test(href) ? null : URL.parse(href.trim(), base);
    if (!url || !/^https?:$/.test(url.protocol)) return undefined;
    url.hash = "";
    return url.href;
  };
}
