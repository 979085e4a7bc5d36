import type { Edit } from "../model/layer/edit.ts";

export interface EditPage {
  /** How many there are on all pages. */
  total: number;
  edits: Edit[];
}

export interface Spelling {
  value: string;
  count: number;
}

export interface Spellings {
  /** The commonest first. */
  values: Spelling[];
  /** How many more there are. */
  others: number;
  /** Groups that may be one thing, each with its commonest first. */
  suggested: Spelling[][];
}
