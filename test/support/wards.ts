import { join } from "node:path";
import { folderWith } from "./folder.ts";
import { TOWN } from "./northby.ts";

const box = (name, west, south, east, north) => ({
  type: "Feature",
  properties: { NAME: name },
  geometry: {
    type: "Polygon",
    coordinates: [
      [
        [west, south],
        [east, south],
        [east, north],
        [west, north],
        [west, south],
      ],
    ],
  },
});

/** Gives the service's Northby two sets of areas that cross, and takes away its imagery, which is on another host. */
export async function addAreas(service) {
  const files = {
    "neighbourhoods.geojson": [
      box("West End", -71.101, 42.299, -71.09, 42.31),
      box("East End", -71.09, 42.299, -71.079, 42.31),
    ],
    "wards.geojson": [
      box("South Ward", -71.101, 42.299, -71.079, 42.305),
      box("North Ward", -71.101, 42.305, -71.079, 42.31),
    ],
  };
  const folder = folderWith(
    Object.fromEntries(
      Object.entries(files).map(([name, features]) => [name, { type: "FeatureCollection", features }]),
    ),
  );
  const paths = Object.keys(files).map((name) => join(folder, name));
  await service.api.upload("/api/reference", paths, { town: TOWN.name, country: TOWN.country });
  await service.api.post("/api/imagery/remove", { name: "USGS" });
}
