import type { Element } from "domhandler";
import type { FeatureSet } from "../formats/read/feature-set.ts";
import type { Bounds } from "../model/layer/bounds.ts";
import type { LinkChoice, RowCondition } from "../model/source/link.ts";

/** Replies are checked as they are read, a key at a time. */
export type Loose = ReturnType<typeof JSON.parse>;

/** A reply, opened as far as its kind allows. */
export interface Answer {
  url: URL;
  /** As the person gave it. */
  link: URL;
  text: string;
  json?: Loose;
  xml?: Element;
  at: Date;
}

/** What a service needs to ask for one table's rows. It must be plain data. */
export interface Table {
  url: string;
  title?: string;
  /** The service can leave out the rows that lie outside a box. */
  canClip?: boolean;
  /** The service applies the conditions itself. */
  canFilter?: boolean;
}

export interface Query {
  offset: number;
  box?: Bounds;
  conditions: RowCondition[];
}

/** What a link or a reply leads to. `orElse` is for when the address turns out not to exist. */
export type Lead<Own extends Table = Table> =
  { table: Own } | { url: string; orElse?: Lead<Own> } | { choices: LinkChoice[] };

export interface Rows<Own extends Table = Table> {
  set: FeatureSet;
  title?: string;
  /** What tells each row from the others within one reading, if anything does. */
  marks?: string[];
  /** The columns that identify a row from run to run, and those that give its address. */
  key?: string[];
  address?: string[];
  /** The columns of text in which to look for an address, where no column is one. */
  prose?: string[];
  /** The reply did not make it plain which axis comes first. */
  mayBeSwapped?: boolean;
  total?: number;
  hasMore?: boolean;
  /** The next page's address, or `false` for none. Left out, the next page is asked for by its offset. */
  next?: string | false;
  /** Pages that can all be asked for now. */
  parts?: { url: string; table: Own }[];
}

/** One kind of data service or feed. It makes addresses and reads replies, and never fetches. */
export interface Service<Own extends Table = Table> {
  name: string;
  /** What a link leads to, where its path says that it is this service's. */
  fromLink?(link: URL, at: Date): Lead<Own> | undefined;
  /** What a reply leads to, where it is this service's description of something. It throws for the service's errors. */
  fromReply?(answer: Answer): Lead<Own> | undefined;
  /** With no `table`, it gives rows only if the reply is plainly this service's. It throws for the service's errors. */
  rowsIn?(answer: Answer, table?: Own): Rows<Own> | undefined;
  pageUrl?(table: Own, query: Query): string;
  countUrl?(table: Own, query: Query): string;
  countIn?(answer: Answer): unknown;
  /** Its count may stop at the most rows that one reply may hold, so pages are asked for until one brings nothing new. */
  mayCapCount?: boolean;
}

/** A parameter with no value is taken out. */
export function withParams(url: string | URL, params: Record<string, string | number | undefined>): string {
  const result = new URL(url);
  for (const [name, value] of Object.entries(params)) {
    for (const given of [...result.searchParams.keys()])
      if (given.toLowerCase() === name.toLowerCase()) result.searchParams.delete(given);
    if (value !== undefined) result.searchParams.set(name, String(value));
  }
  result.hash = "";
  return result.href;
}

/** Services take their parameters' names in any letter case. */
export function paramOf(url: URL, name: string): string | undefined {
  return [...url.searchParams].find(([given]) => given.toLowerCase() === name.toLowerCase())?.[1] || undefined;
}

export function oneOf<Own extends Table>(choices: LinkChoice[]): Lead<Own> {
  return choices.length === 1 && choices[0] ? { url: choices[0].data } : { choices };
}

export function isRowList(value: unknown): value is Record<string, Loose>[] {
  return Array.isArray(value) && value.every((row) => typeof row === "object" && row && !Array.isArray(row));
}

export function pointAt(lon: unknown, lat: unknown): FeatureSet["features"][number]["geometry"] {
  const coordinates = [lon, lat].map((axis) => Number.parseFloat(String(axis)));
  return coordinates.every(Number.isFinite) && coordinates.some(Boolean) ? { type: "Point", coordinates } : null;
}
