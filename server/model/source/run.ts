import type { Bounds } from "../layer/bounds.ts";
import type { FoundShape, ShapeCount, ShapeFacts } from "../layer/shape.ts";
import type { DataRecord } from "../record.ts";
import type { Geocoding } from "../town/geocoding.ts";
import type { SourceSettings } from "./source.ts";

export type RunStatus = "crawling" | "publishing" | "published" | "held" | "failed" | "cancelled" | "discarded";
/** `review` and `geocode` read no page: they move a published run's pins, after a decision or a change to the town. */
export type RunTrigger = "manual" | "import" | "schedule" | "replay" | "repair" | "review" | "geocode";
export const CHANGES = ["added", "changed", "moved", "gone"] as const;
export type Change = (typeof CHANGES)[number];
/** `redrawn` is no news, and is not counted: the feature has gained its shape, or its outline is all but the same. */
export type VersionChange = Change | "redrawn";

/** One crawl of one source. */
export interface Run {
  id: number;
  sourceId: number;
  source: string;
  status: RunStatus;
  trigger: RunTrigger;
  /** The source's settings when the run began. */
  settings: SourceSettings;
  extractionId: number;
  wrapperVersion: number;
  basisRunId: number | null;
  /** The run that tries a repaired wrapper on this one's pages. */
  repairRunId: number | null;
  /** The version of the town's files that its pins come from. */
  referenceRevision: string | null;
  capped: boolean;
  approved: boolean;
  report: RunReport | null;
  startedAt: Date;
  observedAt: Date;
  finishedAt: Date | null;
  /** Of a past file: the time that it stands for, at which it counts as observed and published. */
  asOf: Date | null;
}

/** What the publish gate compares from run to run. */
export interface Figures {
  records: number;
  matched: number;
  /** Those with a line or polygon of their own. Left out where there are none. */
  shaped?: number;
  /** How many records have each field. */
  filled: Record<string, number>;
  /** Left out on a source's first run. */
  turnover?: Turnover;
}

/** How a run's records stand to the features that are on the map. */
export interface Turnover {
  /** Features that it found again. */
  kept: number;
  /** Features that it lacks. */
  missing: number;
  /** Those of the missing that look like one of its new records, under another key. */
  lookalikes: number;
  /** Those of the kept that had a pin and have one, and how many of these pins went far. */
  pinned: number;
  movedFar: number;
}

export interface RunReport {
  figures: Figures;
  /** Every page was read. */
  complete: boolean;
  /** Why it is not complete. */
  gaps?: string[];
  /** Why the run was held, or failed. */
  reasons: string[];
  warnings: string[];
  /** The records that an ontology rejected, by reason. */
  rejected?: { reason: string; count: number }[];
  changes?: Record<Change, number>;
  /** The features that it did not find, and left on the map. */
  unseen?: Unseen;
}

export interface Unseen {
  /** These go if the next complete run lacks them too. */
  missed: number;
  /** Their pages were not read, so nothing is known of them. */
  unread: number;
  /** Their source is an archive, so they stay. */
  archived?: number;
}

export interface RunProgress {
  pagesDone: number;
  pagesFailed: number;
  pagesPending: number;
  records: number;
  /** Seconds until a page is next tried, and why, while the run waits on a site. */
  waitSeconds: number;
  waitingFor: string | null;
}

/** What a price may be for. */
export type Term =
  "unit of area" | "person" | "hour" | "night" | "week" | "fortnight" | "four weeks" | "month" | "quarter" | "year";

/** A field, and what its values have shown of how to read them. */
export interface LayerField {
  name: string;
  /** Set where the field's text reads as one type. Exports then add `<name>_value`. */
  type?: "number" | "money" | "date" | "datetime" | "time";
  /** Set where its values show that it is not written in the source's locale. */
  locale?: string;
  /** Of prices: the period that their values are for, and that of the ones which state none. */
  per?: Term;
  unstated?: Term;
  /** Of dates: the zone that a time with an offset is brought to, and the latest year that two digits can mean. */
  zone?: string;
  latestYear?: number;
  /** Some are ranges. Exports then add `<name>_end`. */
  hasRanges?: boolean;
}

/** All that it takes to read one of a field's values. */
export type Reading = LayerField & { locale: string };

/** What a source adds to its layer. */
export interface Contents {
  features: number;
  pinned: number;
  bounds: Bounds | null;
  fields: LayerField[];
  locale: string;
  shapes?: ShapeCount[];
  /** How many pinned features have each. */
  extras?: Partial<Record<Extra, number>>;
}

/** What only some layers have, and only those have a column for. */
export type Extra = "parcel" | "others" | "blur";

/** How a source writes its fields' numbers and dates. */
export type Notations = Pick<Contents, "fields" | "locale">;

export function readingOf({ fields, locale }: Notations, name: string): Reading {
  const field = fields.find((one) => one.name === name);
  return { ...field, name, locale: field?.locale ?? locale };
}

export function isActive(status: RunStatus): boolean {
  return status === "crawling" || status === "publishing";
}

/** What a run did not find, and when that will go. Nothing, if it found all. */
export function describeUnseen({ missed = 0, unread = 0, archived = 0 }: Partial<Unseen> = {}): string[] {
  const were = (count: number): string => (count === 1 ? "1 record was" : `${count.toLocaleString("en")} records were`);
  const they = (count: number, verb: string): string => (count === 1 ? `It ${verb}s` : `They ${verb}`);
  const sentences = [
    missed && `${were(missed)} not seen. ${they(missed, "leave")} the map if still missing from the next complete run.`,
    unread &&
      `${were(unread)} not seen where pages could not be read. ${they(unread, "stay")} on the map until missing from two complete runs.`,
    archived && `${were(archived)} not seen. ${they(archived, "stay")} on the map, since the source is an archive.`,
  ];
  return sentences.filter((sentence) => typeof sentence === "string");
}

/** What a file would do to the records that its source has. */
export function describeTurnover({ kept, missing, lookalikes }: Turnover): string {
  const [keeps, all, goes] = [kept, kept + missing, missing].map((count) => count.toLocaleString("en"));
  const alike = lookalikes
    ? ` Of those, ${lookalikes.toLocaleString("en")} look like rows of this file that have another key.`
    : "";
  return `Of the ${all} records on the map, ${keeps} are kept with their ids and history, and ${goes} would be removed.${alike}`;
}

/** Keys, passwords and people's addresses may have been typed into any other setting. */
const SHOWN_SETTINGS = [
  "name",
  "layer",
  "start",
  "data",
  "where",
  "address",
  "key",
  "volatile",
  "blurMetres",
  "locale",
  "schedule",
  "timezone",
  "delayMs",
  "maxPages",
  "keepPagesDays",
  "archive",
  "documents",
  "render",
  "gate",
  "repair",
  "imported",
] as const;

export type ShownRun = Omit<Run, "settings"> & { settings: Pick<SourceSettings, (typeof SHOWN_SETTINGS)[number]> };

/** A run as every role may see it. */
export function shownRun(run: Run): ShownRun {
  const settings = Object.fromEntries(SHOWN_SETTINGS.map((key) => [key, run.settings[key]]));
  return { ...run, settings: settings as ShownRun["settings"] };
}

/** How many records a source had at its height, and has now. */
export interface Decline {
  from: number;
  to: number;
}

/** A record, with its key and what the geocoder made of it. */
export interface FoundRecord<Shape extends ShapeFacts = FoundShape> {
  keyHash: string;
  record: DataRecord;
  /** The text that was geocoded. */
  query: string;
  /** Without its shape. */
  geocoding: Geocoding;
  shape?: Shape | null;
}

/** A record as publishing reads it back. */
export type StoredRecord = FoundRecord<ShapeFacts>;
