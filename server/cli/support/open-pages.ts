import type { DocumentPage } from "../../document/document-page.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import { counted, say } from "./say.ts";

export async function* openPages(names: string[]): AsyncGenerator<Page> {
  for (const name of names) yield await openOne(name);
}

/** Says what could not be read, and that a scan is being read, which takes a while. */
export async function openOne(name: string): Promise<Page> {
  const { openPage } = await import("../../app/teach/open-page.ts");
  const { keptScans } = await import("./kept-scans.ts");
  const { GEOGLEAN_OCR_LANGUAGES: languages } = process.env;
  const page = await openPage(name, {
    kept: keptScans(),
    languages: languages ? (await import("../../model/settings.ts")).readSettings().GEOGLEAN_OCR_LANGUAGES : undefined,
    onScan: (done, total) => say(`Reading scanned page ${done + 1} of ${total} in ${name}…`),
  });
  for (const remark of (page as Partial<DocumentPage>).remarks ?? []) say(remark);
  return page;
}

/** The records stay as the page shows them, so what is known about a scan is said beside them. */
export async function sayDoubts(page: Page, records: DataRecord[]): Promise<void> {
  if (!page.isScanned) return;
  const { markScanned } = await import("../../document/mark-scanned.ts");
  const marked = records.map((record) => markScanned(page as DocumentPage, record));
  say(`${page.url}: ${counted(marked.filter(({ readFrom }) => readFrom).length, "record")} came from a scan.`);
  for (const [n, { doubtful }] of marked.entries()) {
    if (doubtful) say(`Check ${textsOf(doubtful).join(" and ")} in record ${n + 1}: it was hard to read.`);
  }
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
