/** What a page says of its own list. */
export interface Claims {
  /** How many records the whole list has. */
  total?: number;
  pages?: number;
  /** Whether its own numbers make this the last page. */
  isLast?: boolean;
  /** A reply's flag, which some services set on every full page. */
  hasMore?: boolean;
  /** Numbers that may be the total, or may count anything else. */
  figures?: number[];
}

/** What is kept of a list page, by which to judge whether its list was read to the end. */
export interface PageEvidence extends Claims {
  /** A short digest of each record, or of each address in a sitemap. */
  rows: string[];
  /** Records that an ontology found and rejected. */
  rejected?: number;
  /** It leads to another page. */
  leadsOn?: boolean;
  /** Why the rest of the list, which the page says is there, was not reached. */
  stuck?: string;
  /** Its markup has its closing tag. */
  isClosed?: boolean;
  /** The site gave no page, with this status if it answered at all. */
  refusal?: { status?: number; message: string };
}

/** Something that says that a list was not read whole. */
export interface Doubt {
  /** The same from run to run, for as long as its cause is. */
  key: string;
  text: string;
  /** How long it must last to count as the site's way. One with no patience never does. */
  patience?: { runs: number; days: number };
  /** One that grows is a new doubt. */
  size?: number;
}

/** What a run learned of one list. */
export interface ListMemory {
  /** The last page that had records. */
  reach: number;
  /** How the list was last seen to end. */
  ending?: string;
  /** Its pages have their closing tags. */
  isClosed?: boolean;
}

/** What a run hands on to the next. */
export interface RunMemory {
  lists: Record<string, ListMemory>;
  doubts: { key: string; size: number; since: string; runs: number; isSettled: boolean }[];
  /** The words of the doubts that stand. With none, the lists are whole. */
  gaps: string[];
}
