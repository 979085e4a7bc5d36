import { UsageError } from "../../model/errors.ts";
import { type Gdal, type GdalDataset, type GdalLayer, openFile, systemOf, withGdal } from "../gdal.ts";
import { decodeFile, EncodingError } from "./decode-file.ts";
import type { FeatureSet, ReadOptions } from "./feature-set.ts";
import { readFeatureLines } from "./read-geojson.ts";
import { OSM_LAYERS, splitOsmLayers } from "./read-osm.ts";

const WGS84 = "EPSG:4326";
const POINTS_PER_BATCH = 50_000;
/** What QGIS keeps beside a GeoPackage's layers. */
const NOT_DATA = /^(layer_styles|qgis_projects)$/;

/** Reads each layer, in longitude and latitude. `crs` stands in where the file declares none. */
export function readGisFile(name: string, path: string, options: ReadOptions): Promise<FeatureSet[]> {
  return withGdal(async (gdal) => {
    const open = async (): Promise<GdalDataset> => {
      const opened = await openFile(gdal, path, options.encoding ? [`ENCODING=${options.encoding}`] : []);
      if (opened) return opened;
      throw new UsageError(
        `${name} is damaged, or is not in a format that is read. Export it again, as GeoJSON or GeoPackage.`,
      );
    };
    const whole = await open();
    await gdal.close(whole);
    const isOsm = whole.info?.driverShortName === "OSM";
    const sets: FeatureSet[] = [];
    for (const layer of whole.info?.layers ?? []) {
      if (isOsm ? !OSM_LAYERS.includes(layer.name) : NOT_DATA.test(layer.name)) continue;
      // An OSM file is a stream, which each layer reads from the start.
      sets.push(await readLayer(gdal, await open(), layer, name, options.crs));
    }
    return isOsm ? splitOsmLayers(sets) : sets;
  });
}

async function readLayer(
  gdal: Gdal,
  dataset: GdalDataset,
  layer: GdalLayer,
  name: string,
  crs?: string,
): Promise<FeatureSet> {
  const wkt = layer.geometryFields?.[0]?.coordinateSystem?.wkt;
  const source = wkt && !wkt.startsWith("ENGCRS") ? [] : ["-s_srs", systemOf(crs ?? WGS84)];
  const options = [
    "-f",
    "GeoJSONSeq",
    ...source,
    "-t_srs",
    WGS84,
    "-dim",
    "XY",
    "-nlt",
    "CONVERT_TO_LINEAR",
    "-skipfailures",
    ...(layer.fidColumnName ? ["-preserve_fid"] : []),
  ];
  try {
    const output = await gdal.ogr2ogr(dataset, [...options, layer.name], "layer");
    const bytes = await gdal.getFileBytes(output);
    gdal.Module.FS.unlink(output.local);
    const features = readFeatureLines(decodeFile(name, bytes));
    const count = (layer.featureCount ?? 0) - features.length;
    const reason = "damaged, or out of reach of the coordinate system";
    const leftOut: FeatureSet["leftOut"] = count > 0 ? [{ kind: "row", reason, count, names: [] }] : [];
    return { layer: layer.name, features, idColumn: layer.fidColumnName, leftOut };
  } catch (error) {
    if (error instanceof EncodingError) throw error;
    const cause = (error as { message?: string }).message || "it is damaged";
    throw new UsageError(
      `Cannot read the layer ${layer.name} of ${name}: ${cause}. Check the file, and --crs if it was given.`,
    );
  } finally {
    await gdal.close(dataset);
  }
}

/** Turns positions in a coordinate system, such as `EPSG:2249`, into longitude and latitude, in place. */
export function reproject(positions: number[][], crs: string): Promise<void> {
  return withGdal(async (gdal) => {
    for (let from = 0; from < positions.length; from += POINTS_PER_BATCH) {
      const batch = positions.slice(from, from + POINTS_PER_BATCH);
      const moved = await gdal
        .gdaltransform(batch, ["-s_srs", systemOf(crs), "-t_srs", WGS84, "-output_xy"])
        .catch(() => []);
      // gdal3.js does not notice a system that it does not know, and gives zeros.
      if (moved.every(([lon, lat]) => Math.abs(lon ?? 0) + Math.abs(lat ?? 0) < 1e-9)) {
        throw new UsageError(`"${crs}" is not a known coordinate system. Give an EPSG code, such as EPSG:2249.`);
      }
      for (const [at, position] of batch.entries()) position.splice(0, 3, ...(moved[at] ?? []));
    }
  });
}
