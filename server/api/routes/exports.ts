import { z } from "zod";
import { cursorOf } from "../../app/changes/cursor.ts";
import { readSelection, selectionParams } from "../../app/layers/query/selection.ts";
import { writeCsv } from "../../formats/layer/csv.ts";
import { writeGeoJson } from "../../formats/layer/geojson.ts";
import { writeFlatGeobuf, writeGeoPackage } from "../../formats/layer/gis-files.ts";
import { writeKml } from "../../formats/layer/kml.ts";
import { projectionsFor, projectPins } from "../../formats/layer/projections.ts";
import { writeShapefile } from "../../formats/layer/shapefile.ts";
import type { LayerExport } from "../../formats/layer/values.ts";
import { writeXlsx } from "../../formats/layer/xlsx.ts";
import { writeXml, writeXsd } from "../../formats/layer/xml.ts";
import { UsageError } from "../../model/errors.ts";
import { CURSOR_HEADER } from "../../model/layer/changes.ts";
import {
  EXPORT_FORMATS,
  FORMAT_NAMES,
  type FormatName,
  NOTE_HEADER,
  type Projection,
} from "../../model/layer/export-formats.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import type { Selection } from "../../model/layer/layer-filter.ts";
import { formsGiven, shapesGiven } from "../../model/layer/layer-shapes.ts";
import type { Database } from "../../store/db/database.ts";
import { streamFeatures } from "../../store/layers/features.ts";
import { indexOf } from "../../store/layers/layer-index.ts";
import { referenceBounds } from "../../store/town/reference.ts";
import { type Route, route } from "../http/route.ts";
import { sendPieces } from "../http/send-pieces.ts";
import { summarise } from "./layers.ts";

/** For the formats that are made whole, in memory. */
export const MAX_FILE_FEATURES = 250_000;
const WGS84 = "EPSG:4326";

const WRITERS: Record<FormatName, (job: LayerExport) => AsyncGenerator<string | Uint8Array>> = {
  geojson: writeGeoJson,
  csv: writeCsv,
  xml: writeXml,
  gpkg: writeGeoPackage,
  shp: writeShapefile,
  kml: writeKml,
  fgb: writeFlatGeobuf,
  xlsx: writeXlsx,
};

const exportParams = selectionParams.extend({
  crs: z
    .string()
    .trim()
    .regex(/^(EPSG[: ]*)?\d{4,6}$/i, "must be an EPSG code, such as EPSG:2249")
    .transform((code) => `EPSG:${code.replace(/\D/g, "")}`)
    .optional(),
});

export const exportRoutes: Route[] = [
  ...FORMAT_NAMES.map((format) =>
    route({
      method: "get",
      path: `/layers/{layer}.${format}`,
      summary: `The features that pass the filter, as ${EXPORT_FORMATS[format].label}`,
      params: exportParams,
      gives: EXPORT_FORMATS[format].mediaType,
      async handle(context, params, _, response): Promise<void> {
        const selection = await readSelection(context, params);
        const { layer, filter } = selection;
        const crs = params.crs === WGS84 ? undefined : params.crs;
        await refuseImpossible(context.db, selection, format, crs);
        const notes: string[] = [];
        const note = (text: string): void => {
          notes.push(text);
          response.set(NOTE_HEADER, encodeURIComponent(notes.join(" ")));
        };
        const closed = !context.onlyLayers && layer.merged?.closed;
        if (closed) note(`Closed, no longer listed or not yet open, and so left out: ${closed.toLocaleString("en")}.`);
        const cursor = isWholeLayer(params) ? await cursorOf(context.db, layer, filter.geometry) : undefined;
        if (cursor) response.set(CURSOR_HEADER, cursor);
        const pieces = WRITERS[format]({
          layer,
          columns: columnsOf(layer),
          batches: { [Symbol.asyncIterator]: () => streamFeatures(context.db, selection) },
          hasShapes: shapesGiven(layer, filter.geometry).length > 0,
          forms: formsGiven(layer, filter.geometry),
          note,
          crs,
          cursor,
        });
        if (format !== "geojson") response.attachment(`${layer.name}.${format === "shp" ? "shp.zip" : format}`);
        await sendPieces(response.type(EXPORT_FORMATS[format].mediaType), pieces);
      },
    }),
  ),
  route({
    method: "get",
    path: "/layers/{layer}.xsd",
    summary: "The schema of a layer's XML",
    params: selectionParams.pick({ layer: true, asOf: true, merged: true }),
    gives: "application/xml",
    async handle(context, params, _, response): Promise<void> {
      response.send(writeXsd(columnsOf((await readSelection(context, params)).layer)));
    },
  }),
  route({
    method: "get",
    path: "/api/projections",
    summary: "The coordinate systems that are meant for the town, the most local first",
    async handle({ db }): Promise<Projection[]> {
      const bounds = await referenceBounds(db);
      return bounds ? projectionsFor(bounds) : [];
    },
  }),
];

/** Changes are those of a whole layer, so a part of one has no cursor. */
function isWholeLayer(params: object): boolean {
  return Object.keys(params).every((name) => ["layer", "asOf", "geometry", "crs", "merged"].includes(name));
}

async function refuseImpossible(db: Database, selection: Selection, format: FormatName, crs?: string): Promise<void> {
  const { label, projects, binary } = EXPORT_FORMATS[format];
  const { features, bounds } = summarise(selection.layer);
  if (crs && !projects) {
    const others = FORMAT_NAMES.filter((name) => EXPORT_FORMATS[name].projects).join(", ");
    throw new UsageError(`${label} is always in longitude and latitude. For ${crs}, export one of: ${others}.`);
  }
  if (crs && bounds) await projectPins([bounds.slice(0, 2), bounds.slice(2)], crs);
  if (!binary || features <= MAX_FILE_FEATURES) return;
  const passes = await (await indexOf(db, selection.layer)).passing(selection.filter);
  if (passes.reduce((sum, one) => sum + one, 0) <= MAX_FILE_FEATURES) return;
  throw new UsageError(
    `A ${label} export takes ${MAX_FILE_FEATURES.toLocaleString("en")} features at most. Filter the layer, or export GeoJSON or CSV.`,
  );
}
