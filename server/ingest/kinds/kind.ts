import type { Gazetteer } from "../../geocode/index/gazetteer.ts";
import type { PagePoint } from "../../geocode/locate/page-points.ts";
import type { Located } from "../../geocode/prose/from-mentions.ts";
import type { Bounds } from "../../model/layer/bounds.ts";
import type { FoundShape } from "../../model/layer/shape.ts";
import type { DataRecord } from "../../model/record.ts";
import type { PageEvidence } from "../../model/source/list-page.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import type { Page } from "../../page/page.ts";

/**
 * Where a source's records come from. Resuming, politeness, replay, identity, the gate and history are the same for
 * every kind. `Stored` is what the kind keeps beside its settings, such as a wrapper.
 */
export interface Kind<Stored> {
  /** A person hands each version in, whole. So there is nothing to crawl, and a record that it lacks is gone at once. */
  isHandedIn: boolean;
  /** Its fields are the publisher's, not ones that a person has taught. So one that goes or is renamed is news. */
  hasOwnFields: boolean;
  firstRequests(settings: SourceSettings, at: Date): PageRequest[];
  /** `locale` says how its text writes dates, numbers and addresses. */
  open(settings: SourceSettings, stored: Stored, locale?: string): ReplyReader;
  /** Why these pages are not the whole list. Left out, they are judged as a site's are, by their links and looks. */
  gapsIn?(pages: PageEvidence[]): string[];
  /** For a run's report. `repeats` counts the records that equal another in every field. */
  remarks(settings: SourceSettings, repeats: number): string[];
}

/** `read` runs in the pool of threads, and the other two beside the gazetteer. */
export interface ReplyReader {
  /** Those of a whole record, in order. */
  fields: string[];
  /** What identifies and locates a record, where the kind has settled that. */
  defaults?: Pick<SourceSettings, "key" | "address">;
  read(request: PageRequest, fetched: FetchedPage, known: Known, lookups: Lookups): Reply | Promise<Reply>;
  /** Makes one record of a list's and of what its own page adds. */
  complete?(geocode: Geocode, listed: DataRecord, more: DataRecord, points?: PagePoint[]): DataRecord;
  locate(geocode: Geocode, record: DataRecord, points?: PagePoint[]): Located;
}

/** What a run knows beyond its source's definition. */
export interface Known {
  /** The town's, once there is one. */
  country?: string;
  /** The fields whose change is no change. */
  volatile: string[];
  /** The site's detail pages mention their listings, so one that does not is some other page. */
  detailsMention?: boolean;
}

/** What costs a query, and is seldom needed. */
export interface Lookups {
  /** For a document, whose reading is kept. */
  pageOf(fetched: FetchedPage): Promise<Page>;
  townBounds(): Promise<Bounds | undefined>;
  /** What the source's last published run kept. */
  lastStored(): Promise<unknown>;
}

export interface Reply {
  records: DataRecord[];
  /** The records' own lines and polygons, in their order. */
  shapes?: (FoundShape | undefined)[];
  follow: PageRequest[];
  /** Of a list's page: its rows, and the total that it says there are. */
  evidence?: PageEvidence;
  /** What the run keeps from here on, where only a reply can say what the fields are. */
  learned?: object;
  /** The list's record, where these only add to it. */
  completes?: DataRecord;
  /** The coordinates that the page gives beside its records. */
  points?: PagePoint[];
  note?: string;
  /** Of a document that was read for its records: the first date at its head, or "". */
  dated?: string;
  /** Why each record that an ontology rejected is none. */
  rejected?: string[];
  /** It is a detail page, but not its record's. */
  isForeign?: boolean;
  /** It is no page, as a picture is not, and is not saved. */
  isUnreadable?: boolean;
}

/** Lends the gazetteer, and lays people's decisions over what comes of it. */
export type Geocode = (locate: (gazetteer: Gazetteer) => Located) => Located;
