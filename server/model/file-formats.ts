/** How a format is known. */
interface Signs {
  ending: RegExp;
  /** As a site labels it. */
  mediaType?: RegExp;
  /** Its first bytes, as Latin-1. */
  signature?: string;
  /** The endings of the files that go with one, and are read through it. */
  sideFiles?: RegExp;
}

/** Every format that geoglean tells apart. Nothing else judges a file by its name, its label or its first bytes. */
const FILE_FORMATS = {
  html: { ending: /\.x?html?$/i, mediaType: /html/ },
  plain: { ending: /\.txt$/i, mediaType: /^text\/plain$/ },
  delimited: { ending: /\.(csv|tsv|tab|psv)$/i, mediaType: /csv|tab-separated/ },
  calendar: { ending: /\.ics$/i, mediaType: /^text\/calendar$/ },
  workbook: { ending: /\.(xls[xmb]?|ods)$/i, mediaType: /^application\/vnd\.(ms-excel|.*spreadsheet)/ },
  numbers: { ending: /\.numbers$/i },
  json: { ending: /\.(geojson[ls]?|(nd)?jsonl?)$/i, mediaType: /json/ },
  kml: { ending: /\.kml$/i, mediaType: /kml\+xml$/ },
  xml: { ending: /\.xml$/i },
  shapefile: { ending: /\.shp$/i, sideFiles: /\.(shx|dbf|prj|cpg|qix|sbn|sbx|qmd|qpj|shp\.xml)$/i },
  geodatabase: { ending: /\.gdb$/i },
  gis: { ending: /\.(gpkg|fgb|gml|gpx|osm|pbf)$/i },
  geotiff: { ending: /\.g?tiff?$/i, sideFiles: /(\.\w+\.(aux\.xml|msk)|\.(tfw|tifw|wld))$/i },
  pdf: { ending: /\.pdf$/i, mediaType: /^application\/pdf$/, signature: "%PDF-" },
  office: { ending: /\.(docx?|pptx?)$/i, mediaType: /^application\/(msword|vnd\.(ms-|openxml))/ },
  media: { ending: /\.(png|jpe?g|gif|webp|mp[34])$/i, mediaType: /^(image|audio|video)\// },
  zip: { ending: /\.(zip|kmz)$/i, mediaType: /^application\/zip$/, signature: "PK\x03\x04" },
  gzip: { ending: /\.gz$/i, signature: "\x1f\x8b" },
} satisfies Record<string, Signs>;

export type FileFormat = keyof typeof FILE_FORMATS;

const ALL = Object.entries(FILE_FORMATS) as [FileFormat, Signs][];

export function formatOfName(name: string): FileFormat | undefined {
  return ALL.find(([, { ending }]) => ending.test(name))?.[0];
}

/** `essence` is a media type in lower case, without its parameters. */
export function formatOfMediaType(essence: string): FileFormat | undefined {
  return ALL.find(([, { mediaType }]) => mediaType?.test(essence))?.[0];
}

export function formatOfBytes(bytes: Uint8Array): FileFormat | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  return ALL.find(([, { signature }]) => signature && start.startsWith(signature))?.[0];
}

/** Acrobat allows this much before a PDF's signature, and some servers put it there. */
const MAX_PDF_PREAMBLE = 1024;
const OLD_OFFICE_SIGNATURE = "\xd0\xcf\x11\xe0";

/** Judged by the bytes alone, since sites give documents any name and any label. */
export function documentFormatOf(bytes: Buffer): "pdf" | "docx" | "doc" | "locked-office" | undefined {
  const start = bytes.toString("latin1", 0, MAX_PDF_PREAMBLE);
  if (/^(?:[^<{[]*\n|\W*)%PDF-\d/.test(start)) return "pdf";
  if (formatOfBytes(bytes) === "zip") return bytes.includes("word/document") ? "docx" : undefined;
  if (!start.startsWith(OLD_OFFICE_SIGNATURE)) return undefined;
  if (bytes.includes("EncryptedPackage", 0, "utf16le")) return "locked-office";
  return bytes.includes("WordDocument", 0, "utf16le") ? "doc" : undefined;
}

/** The name of what a gzip file holds, or any other name as it is. */
export function unpackedName(name: string): string {
  return name.replace(FILE_FORMATS.gzip.ending, "");
}

/** For a file that goes with one of this format, that one's name without its ending. */
export function stemOfSideFile(format: "shapefile" | "geotiff", name: string): string | undefined {
  const stem = name.replace(FILE_FORMATS[format].sideFiles, "");
  return stem === name ? undefined : stem;
}

/** A table in a file of this name is text with separators. */
export function isTextTable(name: string): boolean {
  return ["delimited", "plain"].includes(formatOfName(name) ?? "");
}
