export interface ExportFormat {
  label: string;
  mediaType: string;
  /** It can be in another coordinate system than longitude and latitude. */
  projects: boolean;
  /** It is made whole before any of it is sent, and is not for a terminal. */
  binary: boolean;
}

/** By the ending of the file, and of its URL. */
export const EXPORT_FORMATS = {
  geojson: { label: "GeoJSON", mediaType: "application/geo+json", projects: false, binary: false },
  csv: { label: "CSV", mediaType: "text/csv", projects: true, binary: false },
  xml: { label: "XML", mediaType: "application/xml", projects: true, binary: false },
  gpkg: { label: "GeoPackage", mediaType: "application/geopackage+sqlite3", projects: true, binary: true },
  shp: { label: "Shapefile", mediaType: "application/zip", projects: true, binary: true },
  kml: { label: "KML", mediaType: "application/vnd.google-earth.kml+xml", projects: false, binary: false },
  fgb: { label: "FlatGeobuf", mediaType: "application/flatgeobuf", projects: true, binary: true },
  xlsx: {
    label: "Excel",
    mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    projects: true,
    binary: true,
  },
} satisfies Record<string, ExportFormat>;

export type FormatName = keyof typeof EXPORT_FORMATS;
export const FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as FormatName[];

export interface Projection {
  /** Such as `EPSG:2249`. */
  code: string;
  name: string;
}

/** Where a download says what its format could not hold as it was. The text is percent-encoded. */
export const NOTE_HEADER = "geoglean-note";
