import type { DataRecord } from "../record.ts";
import type { LinkStep } from "./link.ts";
import type { Walk } from "./search-form.ts";

/** What led from a list's page to its next: the source's own words, the reply's, or the number in the address. */
export type FoundBy = "series" | "cursor" | "chosen" | "header" | "link" | "postback" | "key" | "address";

/** One page that a run wants. */
export interface PageRequest {
  /** A `list` page leads on to the next; an `entry` is named by a sitemap or an index; a `detail` page completes one record. */
  kind: "list" | "entry" | "detail";
  url: string;
  /** Sent by POST. */
  body?: string;
  /** The start URL, where it or the body holds `{page}` or `{cursor}`. */
  template?: string;
  /** A list page's place in its series, from 1. */
  ordinal?: number;
  /** Names a list page's list from run to run: its entry under `start`, or a sitemap's address. */
  list?: string;
  /** How many records the pages before it had. */
  recordsBefore?: number;
  /** Digests of the page before and of the first, by which a list that repeats itself is seen to have ended. */
  previousDigest?: string;
  firstDigest?: string;
  /** Digests of some records of the page before. */
  previousRows?: string[];
  foundBy?: FoundBy;
  /** Of a page that lies behind a search form or a postback. */
  walk?: Walk;
  /** Nothing said that this page exists. */
  guessed?: boolean;
  /** Other ways to ask for the same page, should the site ignore this one. */
  untried?: { url: string; body?: string }[];
  /** Nothing leads to it now, but it had records last time. */
  isProbe?: boolean;
  /** Its first answer was a surprise. */
  isRepeated?: boolean;
  /** An index of documents links to it. */
  isDocument?: boolean;
  /** What the list page said of a detail page's record. */
  parent?: DataRecord;
  /** The address of that list page. */
  listedAt?: string;
  /** An imported file's pages are on no site. This is the hash under which one is saved. */
  savedAs?: string;
  /** Of a data link. */
  step?: LinkStep;
  /** What to ask for if there is no such page, or robots.txt forbids it. */
  orElse?: PageRequest;
}

/** A page as it was fetched. */
export interface FetchedPage {
  /** After redirects. */
  url: string;
  bytes: Buffer;
  /** Only those that say how to read the page, whether it has changed, and what else its list has. */
  headers: {
    contentType?: string;
    etag?: string;
    lastModified?: string;
    link?: string;
    /** Its Content-Disposition, which may name the file. */
    disposition?: string;
    total?: string;
    pages?: string;
    /** Of a rendered page: why it may not hold its whole list. */
    cutShort?: string;
    /** Of a rendered page: where in its bytes each of its states begins, if it was saved in several. */
    views?: number[];
    /** Of a document: the first date at its head, as 2025-01-31, or "" if it has none. */
    dated?: string;
  };
  fetchedAt: Date;
}
