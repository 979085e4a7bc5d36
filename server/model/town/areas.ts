import type { MultiPolygon, Polygon } from "geojson";
import type { ReferenceRole } from "./reference.ts";

/** Before a column's name, among an area's attributes, it marks a number such as the area's homes. */
export const FIGURE_MARK = "#";

/** The polygons of one of the town's files. Those that share a name are one area. */
export interface AreaSet {
  /** The file's. */
  name: string;
  role: ReferenceRole;
  areas: { name: string; geometry: Polygon | MultiPolygon; figures?: Record<string, number> | null }[];
}

export interface ListedAreaSet extends Omit<AreaSet, "areas"> {
  /** Changes whenever the file is loaded again. */
  id: number;
  /** As the user named it, or else after its file. */
  title: string;
  /** The file's columns of numbers. */
  figures: string[];
}

/** A set of areas that gives layers a column, such as `area_zoning`. */
export interface AreaColumn extends Pick<ListedAreaSet, "id" | "name" | "title"> {
  key: string;
}

/** `zoning` for `zoning.geojson.gz`, and `wards` for `city.gpkg#wards`. */
export function titleOfSet(name: string, said?: string | null): string {
  return said || name.replace(/^.*[#/]/, "").replace(/(\.[a-z][a-z\d]{1,7})+$/i, "") || name;
}

/** In the order of their titles, so that a set keeps its column when another is loaded again. */
export function areaColumnsOf(sets: ListedAreaSet[]): AreaColumn[] {
  const taken = new Set<string>();
  const ordered = sets
    .filter(({ role }) => role === "areas")
    .sort((a, b) => a.title.localeCompare(b.title, "en") || a.name.localeCompare(b.name, "en"));
  return ordered.map(({ id, name, title }) => {
    const words =
      title
        .normalize("NFKD")
        .replace(/\p{M}/gu, "")
        .toLowerCase()
        .match(/[\p{L}\d]+/gu) ?? [];
    const stem = ["area", ...words].join("_");
    let key = stem;
    for (let count = 2; taken.has(key); count++) key = `${stem}_${count}`;
    taken.add(key);
    return { id, name, title, key };
  });
}
