export interface Token {
  /** Never holds white space. */
  text: string;
  bold?: boolean;
}

/** The structure that a reader sees, whatever the file's format. */
export type Block = Heading | Paragraph | Item | Table | Gap;

/** White between paragraphs, which may be all that parts one record from the next. */
export interface Gap {
  kind: "gap";
}

export interface Heading {
  kind: "heading";
  words: Token[];
}

export interface Paragraph {
  kind: "paragraph";
  words: Token[];
}

/** A numbered or bulleted item, with all that stands under it. */
export interface Item {
  kind: "item";
  marker: Token[];
  blocks: Block[];
}

export interface Table {
  kind: "table";
  rows: Row[];
}

export interface Row {
  isHeader?: boolean;
  /** It heads a group of rows. The first group's heading may stand above the table, so both are written alike. */
  isHeading?: boolean;
  cells: Cell[];
}

export interface Cell {
  /** Each is a line that the writer ended, with what wrapped from it. */
  lines: Token[][];
  columns?: number;
  rows?: number;
}
