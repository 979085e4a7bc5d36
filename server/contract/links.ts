import type { LinkChoice } from "../model/source/link.ts";
import type { OpenedPage, PreviewRecord } from "./teaching.ts";

/** With no `page`, the address is a data link. `files` are the data files that the page links to. */
export interface FirstOpened {
  page?: OpenedPage;
  files: LinkChoice[];
}

/** What a data link holds. */
export interface LinkPreview {
  data: string;
  /** The keys that were in the link as it was typed. */
  query: Record<string, string>;
  title?: string;
  /** It is an ordinary page, or JSON of some site's own making. Any `choices` are files that it links to. */
  isPage?: boolean;
  choices?: LinkChoice[];
  /** How many rows there are, where that is known. */
  total?: number;
  fields: string[];
  address?: string[];
  key?: string[];
  hasPoints?: boolean;
  /** The first of them. */
  records: PreviewRecord[];
  notes: string[];
}
