import type { FeatureCollection } from "geojson";
import type { Bounds } from "../model/layer/bounds.ts";
import type { NamedImagery } from "../model/town/imagery.ts";
import type { ShownLink } from "../model/town/link.ts";
import type { KeptFile, ReferenceRole, RejectedRows, StoredLayer, Town } from "../model/town/reference.ts";

export interface MapSetup {
  town: (Town & { timezone: string }) | null;
  bounds: Bounds | null;
  /** What a map opens with. */
  imagery: NamedImagery | null;
  imageryChoices: NamedImagery[];
  /** Abutters can be listed. */
  hasParcels: boolean;
}

export interface ReferencePreview {
  layers: LayerPreview[];
  /** All that a column can mean. */
  meanings: readonly string[];
}

/** What adding one layer would do. */
export interface LayerPreview {
  /** The key for this layer's overrides, under the mapping's `files`. */
  name: string;
  /** Why the layer cannot be used as it is. Then it has no role. */
  problem: string | null;
  role: ReferenceRole | null;
  fileColumns: { name: string; examples: string[] }[];
  /** The file's column for each meaning. */
  columns: Record<string, string>;
  entryCount: number;
  rejected: RejectedRows[];
  warnings: string[];
  /** Entries from all through the file, with their attributes by meaning. */
  sample: FeatureCollection;
}

/** Its layers are those that were added. */
export type ReferenceReport = ReferenceView & AddedFiles;

/** With the titles of several layers or files to choose from, nothing was added. */
export type AddedLink = ReferenceReport | { choices: string[] };

export interface AddedFiles {
  layers: StoredLayer[];
  /** Why any other layers were left out. */
  skipped: string[];
  /** The stored files whose places they took. */
  replaced: string[];
  /** How the parcels and the assessor's tables now fit each other, if the files were either. */
  notes: string[];
}

export interface ReferenceView {
  /** As users have described it. */
  town: Town | null;
  /** The state and the time zone that hold: a user's, or else those in which the files lie. */
  regions: string[];
  timezone: string;
  layers: StoredLayer[];
  kept: KeptFile[];
  links: ShownLink[];
}

/** What a person says is to be done with a file that is no newer copy of its namesake. */
export interface Answer {
  replace?: boolean;
  keepBoth?: boolean;
  /** Nobody has looked at it: it came from the link of the stored file that has just its name. */
  isRefresh?: boolean;
}
