import { bbox } from "@turf/bbox";
import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import type { AreaSet } from "../model/town/areas.ts";

/** Gives a function that names the areas of a set in which a point lies. On a border, the first neighbour has it. */
export function areaFinder({ areas }: AreaSet): (point: [number, number]) => string[] {
  const boxed = areas.map((area) => ({ ...area, box: bbox(area.geometry) }));
  return (point) => {
    const [lon, lat] = point;
    const around = boxed.filter(
      ({ box: [west, south, east, north] }) => west <= lon && lon <= east && south <= lat && lat <= north,
    );
    const touched = around.filter(({ geometry }) => booleanPointInPolygon(point, geometry));
    const edges = touched.filter(
      ({ geometry }) => touched.length > 1 && !booleanPointInPolygon(point, geometry, { ignoreBoundary: true }),
    );
    return [...new Set(touched.filter((area) => edges.indexOf(area) < 1).map(({ name }) => name))];
  };
}
