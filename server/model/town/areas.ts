import type { MultiPolygon, Polygon } from "geojson";
import type { ReferenceRole } from "./reference.ts";

/** The polygons of one of the town's files. Those that share a name are one area. */
export interface AreaSet {
  name: string;
  role: ReferenceRole;
  areas: { name: string; geometry: Polygon | MultiPolygon }[];
}
