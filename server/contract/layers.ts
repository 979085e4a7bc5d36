import type { Bounds } from "../model/layer/bounds.ts";
import type { LayerFeature } from "../model/layer/layer.ts";
import type { ColumnType, LayerColumn } from "../model/layer/layer-columns.ts";
import type { Form } from "../model/layer/shape.ts";
import type { LayerField } from "../model/source/run.ts";
import type { SourceHealth } from "./sources.ts";

export interface FeaturePage {
  /** How many there are on all pages. */
  total: number;
  features: FeatureView[];
}

export interface FeatureView
  extends Pick<
    LayerFeature,
    "id" | "record" | "query" | "geocoding" | "url" | "shape" | "shapeKind" | "added" | "facts"
  > {
  /** The geocoder's reason, in plain words. */
  explanation: string;
  source: string;
  firstSeen: string;
  lastSeen: string;
}

/**
 * What a legend or a filter needs to know of a column. Values and edges come from the whole layer, so that colours
 * hold still while the filter changes; counts are of the features that pass it.
 */
export interface ColumnSummary {
  type: ColumnType;
  /** Features with no value. */
  blank: number;
  /** For text: the commonest first. A list counts once for each of its items. */
  values: { value: string; count: number }[];
  /** For text: how many different values there are, and the count of those that are not listed. */
  distinct: number;
  others: number;
  /** For numbers, and for times as milliseconds: classes of about equal size, and bins of equal width. */
  classes: Span[];
  bins: Span[];
}

/** From `from` up to, but not including, the next span's. The last includes its `to`. */
export interface Span {
  from: number;
  to: number;
  /** The greatest value in it, or its `from` where it has none. */
  most: number;
  count: number;
}

export interface LayerCount {
  features: number;
  pinned: number;
  bounds: Bounds | null;
}

export interface ListedLayer extends LayerSummary {
  sources: Pick<SourceHealth, "name" | "state">[];
  /** Its view in the schema `layers`, on PostgreSQL. */
  view: string | null;
}

export interface LayerSummary extends LayerCount {
  name: string;
  fields: LayerField[];
  columns: LayerColumn[];
  /** When the stalest of its sources last saw its site. */
  observedAt: string | null;
  /** Those of the geometries that it gives unasked. */
  forms: Form[];
  /** Some features have a lot, or several properties, which they give only when asked for their shapes. */
  hasLots: boolean;
  /** Those of its fields that are the analysts' own. */
  ownColumns: string[];
  isEdited: boolean;
  /** How many records its edits hide. Outsiders are not told. */
  hidden: number;
  /** Changes whenever the layer does. */
  revision: string;
}

/** What ArcGIS's web client would lose of a layer's OGC items. */
export interface ArcgisLosses {
  columns: string[];
  /** It draws one type of geometry, and the layer has several. */
  isMixed: boolean;
}
