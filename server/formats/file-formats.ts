import { Readable } from "node:stream";
import { MEGABYTE } from "../lib/files.ts";
import { UsageError } from "../model/errors.ts";
import { decodeFile } from "./read/decode-file.ts";
import type { FeatureSet, ReadOptions } from "./read/feature-set.ts";
import { featuresOf } from "./read/find-table.ts";
import { readCsv } from "./read/read-csv.ts";
import { readGeoJson } from "./read/read-geojson.ts";
import { readKml } from "./read/read-kml.ts";
import { readXmlRows } from "./read/read-xml-rows.ts";

export interface FileFormat {
  id: "text" | "workbook" | "json" | "kml" | "xml" | "gis" | "zip" | "unread";
  ending: RegExp;
  /** What one of several tables in it is called. */
  part: "sheet" | "layer";
  /** With no reader, or no result from it, the file is GDAL's to read. */
  read?(name: string, bytes: Buffer, options: ReadOptions): Promise<FeatureSet[] | undefined>;
}

/** XML is read whole, into a tree some twenty times its size. */
const MAX_XML_BYTES = 100 * MEGABYTE;
const ROOT = /<(?:\w+:)?(\w+)/;
const GIS_ROOT = /^(osm|gpx|FeatureCollection)$/;
const CHUNK_BYTES = 64 * 1024;

const FORMATS: FileFormat[] = [
  {
    id: "text",
    ending: /\.(csv|tsv|tab|txt|psv)$/i,
    part: "layer",
    read: async (name, bytes, { encoding }) => [await featuresOf(name, await readCsv(name, chunksOf(bytes), encoding))],
  },
  {
    id: "workbook",
    ending: /\.(xls[xmb]?|ods)$/i,
    part: "sheet",
    read: async (...file) => (await import("./read/read-workbook.ts")).readWorkbook(...file),
  },
  {
    id: "json",
    ending: /\.(geojson[ls]?|(nd)?jsonl?)$/i,
    part: "layer",
    async read(name, bytes, { encoding }): Promise<FeatureSet[] | undefined> {
      const set = readGeoJson(name, decodeFile(name, bytes, encoding));
      return set && [set];
    },
  },
  {
    id: "kml",
    ending: /\.kml$/i,
    part: "layer",
    read: async (name, bytes, { encoding }) => readKml(name, xmlOf(name, bytes, encoding)),
  },
  {
    id: "xml",
    ending: /\.xml$/i,
    part: "layer",
    async read(name, bytes, { encoding }): Promise<FeatureSet[] | undefined> {
      const [, root = ""] = ROOT.exec(bytes.toString("latin1", 0, CHUNK_BYTES).replace(/<!--.*?-->/gs, "")) ?? [];
      if (GIS_ROOT.test(root)) return undefined;
      const xml = xmlOf(name, bytes, encoding);
      return root === "kml" ? readKml(name, xml) : [readXmlRows(name, xml)];
    },
  },
  { id: "gis", ending: /\.(shp|gdb|gpkg|fgb|gml|gpx|osm|pbf)$/i, part: "layer" },
  { id: "zip", ending: /\.(zip|kmz)$/i, part: "layer" },
  {
    id: "unread",
    ending: /\.numbers$/i,
    part: "sheet",
    read: (name) => Promise.reject(new UsageError(`${name} is in a format that is not read. Save it as .xlsx or CSV.`)),
  },
];

/** Going by its name, packed with gzip or not. */
export function formatOf(name: string): FileFormat | undefined {
  return FORMATS.find(({ ending }) => ending.test(name.replace(/\.gz$/i, "")));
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
