import { z } from "zod";
import { sheetOfCounts } from "../../../analysis/counts/sheet.ts";
import { countedRecords, countLayer } from "../../../app/analysis/count-layer.ts";
import { selectionParams } from "../../../app/layers/query/selection.ts";
import { DEFAULT_PER, MEASURES } from "../../../model/analysis/counts.ts";
import { EXPORT_FORMATS } from "../../../model/layer/export-formats.ts";
import { type Route, route, wholeNumber } from "../../http/route.ts";
import { sendTable, TABLE_FORMATS } from "../../http/send-table.ts";

const name = z.string().optional();

const question = selectionParams.extend({
  areas: name.describe("One of /api/areas"),
  by: name.describe("A column of categories"),
  date: name.describe("A column of dates, by whose months to count"),
  measure: z.enum(MEASURES).default("count"),
  field: name.describe("The column to sum or average"),
  perColumn: name.describe("A column of the areas, such as homes, by which to give rates"),
  perLayer: name.describe("Another layer, by whose count in each area to give rates"),
  per: wholeNumber
    .min(1)
    .optional()
    .describe(`By default, ${DEFAULT_PER.column} of a column, and ${DEFAULT_PER.layer} of a layer`),
});

const download = question.extend({
  table: z.enum(["figures", "records"]).default("figures"),
  area: name.describe("With category and month, takes only the records of one figure"),
  category: name,
  month: name,
});

export const countRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/counts/{layer}.json",
    summary: "A count, sum or average of the features that pass the filter, by area, category and month",
    params: question,
    handle: (context, params) => countLayer(context, params),
  }),
  ...TABLE_FORMATS.map((format) =>
    route({
      method: "get",
      path: `/api/counts/{layer}.${format}`,
      summary: `Those figures, or the very records counted, as ${EXPORT_FORMATS[format].label}`,
      params: download,
      gives: EXPORT_FORMATS[format].mediaType,
      async handle(context, params, _, response): Promise<void> {
        const sheet =
          params.table === "records"
            ? await countedRecords(context, params, params)
            : sheetOfCounts(await countLayer(context, params));
        await sendTable(response, format, { name: `${params.layer}-${params.table}`, ...sheet });
      },
    }),
  ),
];
