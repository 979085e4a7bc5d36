import type { Response } from "express";
import { z } from "zod";
import { featureAsSubject, storedAbutters } from "../../app/abutters/stored-abutters.ts";
import type { AbutterList } from "../../contract/abutters.ts";
import { ABUTTER_FILES, type AbutterFile } from "../../formats/abutters/abutter-files.ts";
import type { Asked } from "../../geocode/abutters/subject.ts";
import { UsageError } from "../../model/errors.ts";
import { NOTE_HEADER } from "../../model/layer/export-formats.ts";
import { LABEL_SHEETS, usualLabelSheet } from "../../model/town/abutter-notice.ts";
import { MAX_FIELD_LENGTH } from "../../model/town/geocoding.ts";
import { readSetting } from "../../store/db/settings.ts";
import { type ApiContext, callerOf, type Route, route } from "../http/route.ts";

const MAX_CHANGES = 500;

const text = z
  .string()
  .trim()
  .min(1)
  .max(MAX_FIELD_LENGTH)
  .regex(/^[^\0]*$/, "must be plain text");
const ids = z.preprocess((value) => [value].flat(), z.array(text).max(MAX_CHANGES)).optional();
const degrees = (limit: number): z.ZodType<number> => text.pipe(z.coerce.number<string>().min(-limit).max(limit));

const abutterParams = z.object({
  q: text.optional().describe("An address, a lot or a stretch of street, or several"),
  layer: text.optional().describe("With feature, in place of q"),
  feature: text.optional(),
  lon: degrees(180).optional().describe("With lat, the lot at a point, in place of q"),
  lat: degrees(90).optional(),
  within: text.optional().describe("Such as 300ft or 100m. By default, 300 ft in the US and 100 m elsewhere"),
  add: ids.describe("The id of a lot to put on the list"),
  drop: ids.describe("The id of a lot to take off it"),
});

const fileParams = abutterParams.extend({
  sheet: z.enum(LABEL_SHEETS).optional().describe("For labels: Avery 5160, the default in the US and Canada, or L7160"),
});

type Params = z.output<typeof abutterParams>;

export const abutterRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/abutters",
    summary: "The parcels within a distance of a lot, an address or a feature. A token is given no owners",
    params: abutterParams,
    handle: (context, params, _, response) => abuttersFor(context, params, response),
  }),
  ...Object.entries(ABUTTER_FILES).map(([ending, { label, mediaType, write }]) =>
    route({
      method: "get",
      path: `/api/abutters.${ending}`,
      summary: `The same list, as ${label}`,
      params: fileParams,
      gives: mediaType,
      async handle(context, params, _, response): Promise<void> {
        const list = await abuttersFor(context, params, response);
        const sheet = params.sheet ?? usualLabelSheet((await readSetting(context.db, "town"))?.country);
        const { content, note }: AbutterFile = await write(list, sheet);
        if (note) response.set(NOTE_HEADER, encodeURIComponent(note));
        response.attachment(`abutters-${list.date}.${ending}`).send(Buffer.from(content));
      },
    }),
  ),
];

async function abuttersFor(context: ApiContext, params: Params, response: Response): Promise<AbutterList> {
  const { within, add, drop } = params;
  // A token is pasted into other programs and into links, and is nobody's sign-in.
  const withOwners = ["account", "local", "command"].includes(callerOf(response).kind);
  response.set("cache-control", "no-store");
  return storedAbutters(context.db, await subjectIn(context, params), { within, add, drop, withOwners });
}

async function subjectIn(context: ApiContext, { q, layer, feature, lon, lat }: Params): Promise<Asked> {
  if ([q, layer ?? feature, lon ?? lat].filter((given) => given !== undefined).length === 1) {
    if (q) return { text: q };
    if (layer && feature) return featureAsSubject(context, layer, feature);
    if (lon !== undefined && lat !== undefined) return { point: [lon, lat] };
  }
  throw new UsageError("Give one subject: q, or layer and feature, or lon and lat.");
}
