import { z } from "zod";
import { SHEETS } from "../../../analysis/statistics/sheets.ts";
import { areaSetNamed, layerStatistics } from "../../../app/analysis/layer-statistics.ts";
import { asOf } from "../../../app/layers/query/as-of.ts";
import { DEFAULT_MIN_COUNT } from "../../../model/analysis/statistics.ts";
import { EXPORT_FORMATS } from "../../../model/layer/export-formats.ts";
import { listAreaSets } from "../../../store/town/areas.ts";
import { type Route, route, wholeNumber } from "../../http/route.ts";
import { sendTable, TABLE_FORMATS } from "../../http/send-table.ts";

const question = z.object({
  layer: z.string(),
  field: z.string().describe("A field that holds a number or a price"),
  groupBy: z.string().optional(),
  areas: z.string().optional().describe("One of /api/areas. By default, the town's districts"),
  asOf,
  minCount: wholeNumber.min(1).default(DEFAULT_MIN_COUNT).describe("Fewer units than this get no quartiles"),
  keepOutliers: z.stringbool().default(false),
});

export const statisticsRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/statistics/{layer}.json",
    summary: "A field's count, median and quartiles by area, month and group, with its outliers and gaps",
    params: question,
    handle: ({ db }, params) => layerStatistics(db, params),
  }),
  ...TABLE_FORMATS.map((format) =>
    route({
      method: "get",
      path: `/api/statistics/{layer}.${format}`,
      summary: `A field's figures, their outliers, or all that they leave out, as ${EXPORT_FORMATS[format].label}`,
      params: question.extend({ table: z.enum(["figures", "outliers", "left-out"]).default("figures") }),
      gives: EXPORT_FORMATS[format].mediaType,
      async handle({ db }, params, _, response): Promise<void> {
        const statistics = await layerStatistics(db, params);
        await sendTable(response, format, {
          name: `${statistics.layer}-${params.table}`,
          ...SHEETS[params.table](statistics),
        });
      },
    }),
  ),
  route({
    method: "get",
    path: "/api/areas",
    summary: "The town's files that have polygons, with their columns of numbers",
    params: z.object({ asOf }),
    handle: async ({ db }, params) => (await listAreaSets(db, params.asOf)).map(({ id: _, ...set }) => set),
  }),
  route({
    method: "get",
    path: "/api/areas/{areas}",
    summary: "One such file's polygons, as GeoJSON",
    params: z.object({ areas: z.string(), asOf }),
    async handle({ db }, params): Promise<object> {
      const { areas = [] } = (await areaSetNamed(db, params.areas, params.asOf)) ?? {};
      const features = areas.map(({ name, geometry }) => ({ type: "Feature", properties: { name }, geometry }));
      return { type: "FeatureCollection", features };
    },
  }),
];
