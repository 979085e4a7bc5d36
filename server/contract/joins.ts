export interface JoinReport {
  /** The file's or the layer's name. */
  with: string;
  theirColumns: string[];
  /** The columns that were compared. Left out for a join by place. */
  on?: { field: string; theirField: string };
  /** The new columns, as the layer has them. */
  added: { from: string; name: string }[];
  features: Partnering;
  rows: Partnering;
  /** Whole sentences on what was left out of the file, and on keys that several rows share. */
  notes: string[];
  /** The edit that it became, which can be undone. A preview has none. */
  edit?: number;
}

export interface Partnering {
  total: number;
  alone: number;
  /** The first of those that found no partner. */
  examples: Unpartnered[];
}

export interface Unpartnered {
  /** A feature's id, or a row's number among the rows of data. */
  id: string;
  name: string;
  /** Its value in the shared column, or its address. */
  key: string;
  reason: string;
}
