import { UsageError } from "../../model/errors.ts";
import type { Bounds } from "../../model/layer/bounds.ts";
import type { Projection } from "../../model/layer/export-formats.ts";
import { decodeText } from "../../page/decode.ts";
import { withGdal } from "../gdal.ts";

type Pin = number[] | undefined;

const MAX_SUGGESTED = 40;
const PROJ_DATABASE = "/usr/share/proj/proj.db";

/** Longitudes and latitudes as x and y in another coordinate system. */
export async function projectPins(pins: Pin[], crs: string): Promise<Pin[]> {
  const present = pins.filter((pin) => pin !== undefined);
  if (!present.length) return pins;
  const options = ["-s_srs", "EPSG:4326", "-t_srs", crs, "-output_xy"];
  const moved = await withGdal((gdal) => gdal.gdaltransform(present, options)).catch(() => []);
  // gdal3.js does not notice a system that it does not know, and gives zeros.
  if (moved.every(([x = 0, y = 0]) => Math.abs(x) + Math.abs(y) < 1e-9)) {
    throw new UsageError(`"${crs}" is not a known coordinate system. Give an EPSG code, such as EPSG:2249.`);
  }
  if (!moved.flat().every(Number.isFinite)) throw new UsageError(`${crs} does not reach this town. Choose another.`);
  let next = 0;
  return pins.map((pin) => pin && moved[next++]?.slice(0, 2).map((units) => Number(units.toPrecision(11))));
}

/** The projections in the EPSG registry that are meant for a place, the most local first. */
export function projectionsFor([west, south, east, north]: Bounds): Promise<Projection[]> {
  const query = `select distinct 'EPSG:' || c.code as code, c.name as name from projected_crs c
    join usage u on u.object_table_name = 'projected_crs' and u.object_auth_name = c.auth_name and u.object_code = c.code
    join extent e on e.auth_name = u.extent_auth_name and e.code = u.extent_code
    where c.auth_name = 'EPSG' and not c.deprecated
      and ${(west + east) / 2} between west_lon and east_lon and ${(south + north) / 2} between south_lat and north_lat
    order by (north_lat - south_lat) * (east_lon - west_lon), c.name limit ${MAX_SUGGESTED}`;
  return withGdal(async (gdal) => {
    const { FS } = gdal.Module;
    // gdal3.js opens only what is in its own two folders.
    const copy = "/output/registry.db";
    FS.writeFile(copy, FS.readFile(PROJ_DATABASE));
    const [registry = {}] = (await gdal.open(copy)).datasets;
    const output = await gdal.ogr2ogr(registry, ["-f", "GeoJSON", "-sql", query], "projections");
    const { features } = JSON.parse(decodeText(Buffer.from(await gdal.getFileBytes(output))));
    await gdal.close(registry);
    for (const path of [copy, output.local]) FS.unlink(path);
    return features.map((feature: { properties: Projection }) => feature.properties);
  });
}
