import type { DataRecord } from "../record.ts";
import type { Change, VersionChange } from "../source/run.ts";
import type { Geocoding } from "../town/geocoding.ts";

export interface FeatureVersion {
  featureId: string;
  runId: number;
  source: string;
  change: VersionChange;
  publishedAt: Date;
  record: DataRecord;
  geocoding: Geocoding;
  url: string;
  pageHash: string | null;
  pageSaved: boolean;
  /** The page is a PDF or a Word document. */
  isDocument: boolean;
  fetchedAt: Date | null;
  wrapperVersion: number;
  /** An archive found it together with a later listing of the same case, so it was never on the map. */
  isEarlierListing?: true;
}

export interface RunChange extends FeatureVersion {
  change: Change;
  /** Set where the feature changed or moved. */
  before: Pick<FeatureVersion, "record" | "geocoding"> | null;
}

/** A feature that a run left on the map without finding it. */
export interface UnseenFeature extends Pick<FeatureVersion, "featureId" | "record" | "geocoding"> {
  lastSeen: Date;
}

/** A time at which one of a layer's sources published a run. */
export interface LayerMoment {
  publishedAt: Date;
  source: string;
  /** What that source then had. */
  features: number;
}
