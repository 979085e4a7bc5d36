import { join } from "node:path";
import { folderWith } from "./folder.ts";
import { TOWN } from "./northby.ts";

/** A ring that runs anticlockwise, from a corner so many thousandths of a degree into Northby. */
export function ring(x, y, width = 1, height = width) {
  const corners = [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
    [x, y],
  ];
  return corners.map((corner) => at(...corner));
}

export function at(x, y) {
  return [Number((-71.1 + x / 1000).toFixed(7)), Number((42.3 + y / 1000).toFixed(7))];
}

export const polygon = (...coordinates) => ({ type: "Polygon", coordinates });
export const line = (...coordinates) => ({ type: "LineString", coordinates });

/** A GeoJSON file of geometries, by their names. */
export function collectionOf(geometries, properties = () => ({})) {
  const features = Object.entries(geometries).map(([name, geometry], n) => ({
    type: "Feature",
    geometry,
    properties: { name, ...properties(name, n) },
  }));
  return JSON.stringify({ type: "FeatureCollection", features });
}

export const WORKS = {
  Park: polygon(ring(1, 1, 4), ring(2, 2).reverse()),
  Yards: { type: "MultiPolygon", coordinates: [[ring(6, 1)], [ring(12, 1)]] },
  Lane: line(at(1, 6), at(3, 6.5), at(11, 6)),
  Paths: {
    type: "MultiLineString",
    coordinates: [
      [at(14, 1), at(15, 2)],
      [at(16, 1), at(17, 3)],
    ],
  },
  Kiosk: { type: "Point", coordinates: at(18, 5) },
  Nowhere: null,
};

/** Gives the service's Northby lots `7-1` to `7-20` along Mill Rd, each around ten doors, and owners for all but the third. */
export async function addLots(service) {
  const lots = Array.from({ length: 20 }, (_, n) => ({
    type: "Feature",
    properties: { PARCEL_ID: `7-${n + 1}` },
    geometry: polygon(ring(n + 0.05, -0.3, 1, 0.8)),
  }));
  const owners = lots.flatMap((_, n) => (n === 2 ? [] : `7-${n + 1},Owner ${n + 1},${n + 1} Far Rd,Northby,MA,02139`));
  const files = {
    "parcels.geojson": JSON.stringify({ type: "FeatureCollection", features: lots }),
    "owners.csv": ["Parcel ID,Owner Name,Mailing Address,Mailing City,Mailing State,Mailing Zip", ...owners].join("\n"),
  };
  const folder = folderWith(files);
  const paths = Object.keys(files).map((name) => join(folder, name));
  await service.api.upload("/api/reference", paths, { town: TOWN.name, country: TOWN.country });
}
