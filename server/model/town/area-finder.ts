import Flatbush from "flatbush";
import { Rings } from "../../lib/rings.ts";
import type { AreaSet } from "./areas.ts";

export type AreaFinder = (point: [number, number]) => string[];

/** Gives a function that names the areas of a set in which a point lies. On a border, the first neighbour has it. */
export function areaFinder({ areas }: Pick<AreaSet, "areas">): AreaFinder {
  const polygons = areas.flatMap(({ name, geometry }) =>
    (geometry.type === "Polygon" ? [geometry.coordinates] : geometry.coordinates).map((rings) => ({
      name,
      rings: new Rings(rings.map((ring) => ring.flatMap(([lon = 0, lat = 0]) => [lon, lat]))),
    })),
  );
  if (polygons.length === 0) return () => [];
  const tree = new Flatbush(polygons.length);
  for (const { rings } of polygons) tree.add(...rings.box);
  tree.finish();
  return ([lon, lat]) => {
    const names: string[] = [];
    let isBorderTaken = false;
    for (const at of tree.search(lon, lat, lon, lat).sort((a, b) => a - b)) {
      const { name, rings } = polygons[at] as (typeof polygons)[number];
      const side = rings.sideOf(lon, lat);
      if (side === "outside" || (side === "edge" && isBorderTaken)) continue;
      isBorderTaken ||= side === "edge";
      if (!names.includes(name)) names.push(name);
    }
    return names;
  };
}
