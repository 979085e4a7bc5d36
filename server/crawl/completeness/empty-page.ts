import { findOne, textContent } from "domutils";
import { digest } from "../../lib/digest.ts";
import { wholeWords } from "../../lib/whole-words.ts";
import type { Page } from "../../page/page.ts";
import { WITHDRAWN } from "../../page/withdrawn.ts";
import { envelopeOf } from "../json-paging.ts";
import { WORDS } from "../paging-words.ts";

const OUTAGE = wholeWords(WORDS.outage);
const MAINTENANCE = wholeWords(WORDS.maintenance);
const NOTHING = wholeWords(WORDS.nothing);
// A page with more to say than this is about something, and may use any word.
const MAX_NOTICE_LENGTH = 600;

/**
 * How a list page with no records looks: like the site's trouble, like its list with nothing in it, or like something
 * else, which is then known by a digest of its words.
 */
export type EmptyLook = "outage" | "blank" | `strange ${string}`;

/** `full` is a page of the same site that had records. What both say is the site's frame, and tells nothing. */
export function lookOfEmptyPage(page: Page, full?: Page): EmptyLook {
  if (page.kind === "json") return lookOfReply(page);
  const own = ownWords(page, full);
  const notice = own.length <= MAX_NOTICE_LENGTH ? own : headingOf(page);
  // "No results. Please try again with other words" is no outage.
  if (NOTHING.test(notice) || (linesOf(page).length && !own)) return "blank";
  return OUTAGE.test(notice) || MAINTENANCE.test(notice) ? "outage" : `strange ${digest(own)}`;
}

/** A search that failed often shows its form again, and nothing else. One that found nothing says so. */
export function saysNothingFound(page: Page, full: Page): boolean {
  const own = ownWords(page, full);
  return own.length <= MAX_NOTICE_LENGTH && NOTHING.test(own) && !/(page|file|server) not found/i.test(own);
}

/** For a page that should be one listing, and gave no record. */
export function saysOutage(page: Page): boolean {
  if (page.kind === "json") return lookOfReply(page) === "outage";
  return !page.source.trim() || OUTAGE.test(noticeOf(page));
}

export function saysWithdrawn(page: Page): boolean {
  return page.kind !== "json" && WITHDRAWN.test(noticeOf(page));
}

function lookOfReply(page: Page): EmptyLook {
  const text = page.source.slice(0, MAX_NOTICE_LENGTH).replaceAll("_", " ");
  const hasFailed =
    /"errors?"\s*:\s*(true|"[^"]|[[{]\s*[^\s\]}])/.test(text) ||
    envelopeOf(page.json).some(({ key, value }) => /^(success|ok)$/.test(key) && value === false);
  if (NOTHING.test(text)) return "blank";
  if (hasFailed || OUTAGE.test(text)) return "outage";
  return /\[\s*\]/.test(page.source) ? "blank" : `strange ${digest(text.replace(/\d+/g, ""))}`;
}

function noticeOf(page: Page): string {
  return page.visible.text.length <= MAX_NOTICE_LENGTH ? page.visible.text : headingOf(page);
}

function headingOf({ dom }: Page): string {
  const tags = [/^title$/, /^h1$/].flatMap((name) => findOne((tag) => name.test(tag.name), dom) ?? []);
  return tags.map((tag) => textContent(tag)).join("\n");
}

function ownWords(page: Page, full?: Page): string {
  const frame = new Set(full ? linesOf(full) : []);
  return linesOf(page)
    .filter((line) => !frame.has(line))
    .join("\n");
}

function linesOf({ visible }: Page): string[] {
  return visible.text.replace(/\d+/g, "#").split("\n").filter(Boolean);
}
