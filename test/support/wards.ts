import { join } from "node:path";
import { areasOf } from "./areas.ts";
import { folderWith } from "./folder.ts";
import { TOWN } from "./northby.ts";

const FILES = {
  "neighbourhoods.geojson": areasOf({ "West End": [-71.101, -71.09], "East End": [-71.09, -71.079] }),
  "wards.geojson": areasOf({ "Harbour Ward": [-71.101, -71.095], "Mill Ward": [-71.095, -71.079] }),
};

/** Gives the service's Northby two sets of areas that overlap, and takes away its imagery, which is on another host. */
export async function addAreas(service) {
  const folder = folderWith(FILES);
  const paths = Object.keys(FILES).map((name) => join(folder, name));
  await service.api.upload("/api/reference", paths, { town: TOWN.name, country: TOWN.country });
  await service.api.post("/api/imagery/remove", { name: "USGS" });
}
