import { inPool, READING_A_PAGE } from "../../ingest/threads.ts";
import type { Sql } from "../../store/db/database.ts";
import { inertCopy } from "./inert-copy.ts";
import { loadPage } from "./pages.ts";

// An opened page is kept parsed in the pool, so these are asked there.
export const copyOfPage = inPool(import.meta.url, copy, READING_A_PAGE);
export const urlOfPage = inPool(import.meta.url, url, READING_A_PAGE);

async function copy(sql: Sql, id: string, isPlain: boolean): Promise<string> {
  return inertCopy((await loadPage(sql, id)).shown, isPlain);
}

async function url(sql: Sql, id: string): Promise<string> {
  return (await loadPage(sql, id)).page.url;
}
