import { Readable } from "node:stream";
import { MEGABYTE } from "../../lib/files.ts";
import { UsageError } from "../../model/errors.ts";
import { type FileFormat, formatOfName } from "../../model/file-formats.ts";
import { decodeFile } from "./decode-file.ts";
import type { FeatureSet, ReadOptions } from "./feature-set.ts";
import { featuresOf } from "./find-table.ts";
import { readCsv } from "./read-csv.ts";
import { readGeoJson } from "./read-geojson.ts";
import { readKml } from "./read-kml.ts";
import { readXmlRows } from "./read-xml-rows.ts";

/** With no result, the file is GDAL's to read. */
type Read = (name: string, bytes: Buffer, options: ReadOptions) => Promise<FeatureSet[] | undefined>;

/** XML is read whole, into a tree some twenty times its size. */
const MAX_XML_BYTES = 100 * MEGABYTE;
const ROOT = /<(?:\w+:)?(\w+)/;
const GIS_ROOT = /^(osm|gpx|FeatureCollection)$/;
const CHUNK_BYTES = 64 * 1024;

const readText: Read = async (name, bytes, { encoding }) => [
  await featuresOf(name, await readCsv(name, chunksOf(bytes), encoding)),
];

/** The formats that hold tables or features, each with its reader. */
const READERS: Partial<Record<FileFormat, Read | "gdal">> = {
  plain: readText,
  delimited: readText,
  workbook: async (...file) => (await import("./read-workbook.ts")).readWorkbook(...file),
  async json(name, bytes, { encoding }): Promise<FeatureSet[] | undefined> {
    const set = readGeoJson(name, decodeFile(name, bytes, encoding));
    return set && [set];
  },
  kml: async (name, bytes, { encoding }) => readKml(name, xmlOf(name, bytes, encoding)),
  async xml(name, bytes, { encoding }): Promise<FeatureSet[] | undefined> {
    const [, root = ""] = ROOT.exec(bytes.toString("latin1", 0, CHUNK_BYTES).replace(/<!--.*?-->/gs, "")) ?? [];
    if (GIS_ROOT.test(root)) return undefined;
    const xml = xmlOf(name, bytes, encoding);
    return root === "kml" ? readKml(name, xml) : [readXmlRows(name, xml)];
  },
  shapefile: "gdal",
  geodatabase: "gdal",
  gis: "gdal",
};

export function readerOf(name: string): Read | "gdal" | undefined {
  return READERS[formatOfName(name) as FileFormat];
}

function xmlOf(name: string, bytes: Buffer, encoding?: string): string {
  if (bytes.length <= MAX_XML_BYTES) return decodeFile(name, bytes, encoding);
  throw new UsageError(
    `${name} is over the limit of ${MAX_XML_BYTES / MEGABYTE} MB for XML. Split it, or export it as CSV or GeoPackage.`,
  );
}

function chunksOf(bytes: Buffer): Readable {
  const chunkAt = (at: number): Buffer => bytes.subarray(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES);
  return Readable.from(Array.from({ length: Math.ceil(bytes.length / CHUNK_BYTES) }, (_, at) => chunkAt(at)));
}
