import type { Page } from "../../page/page.ts";

export async function* openPages(names: string[]): AsyncGenerator<Page> {
  const { openPage } = await import("../../app/teach/open-page.ts");
  for (const name of names) yield await openPage(name);
}

export async function openAll(names: string[]): Promise<Page[]> {
  const pages: Page[] = [];
  for await (const page of openPages(names)) pages.push(page);
  return pages;
}

/** Too many are refused before any is fetched. */
export async function openToDiscover(names: string[]): Promise<Page[]> {
  const { checkPageCount } = await import("../../wrapper/discover.ts");
  checkPageCount(names.length);
  return openAll(names);
}
