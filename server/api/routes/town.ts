import { z } from "zod";
import { checkLibpostal } from "../../address/libpostal.ts";
import type { ReferenceView } from "../../contract/town.ts";
import { checkRegion } from "../../geocode/index/whereabouts/regions.ts";
import { SAMPLED_ENTRIES, Whereabouts } from "../../geocode/index/whereabouts/whereabouts.ts";
import { validate } from "../../lib/validate.ts";
import { NotFoundError } from "../../model/errors.ts";
import { PARSERS } from "../../model/town/reference.ts";
import { mergeTowns } from "../../model/town/town.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import { listKeptFiles } from "../../store/town/kept-reference.ts";
import { listLinks, shownLink } from "../../store/town/links.ts";
import { changeTown, listReference, sampleEntries } from "../../store/town/reference.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { type Route, route } from "../http/route.ts";

export const townName = z
  .string()
  .trim()
  .max(100)
  .regex(/^\P{C}*\p{L}\P{C}*$/u, "must be a name, with a letter in it");

const corrections = z.strictObject({
  name: townName.optional(),
  region: z
    .string()
    .trim()
    .max(200)
    .optional()
    .describe("Its state or province. Empty, it is worked out from the files"),
  timezone: z
    .string()
    .trim()
    .refine((zone) => !zone || canonicalZone(zone), "must be a zone such as America/New_York")
    .transform((zone) => canonicalZone(zone) ?? "")
    .optional()
    .describe("An IANA name. Empty, it is worked out from the files"),
  parser: z.enum(PARSERS).optional().describe("With libpostal, every address is also read by node-postal"),
});

export const townRoutes: Route[] = [
  route({
    method: "post",
    path: "/api/reference/town",
    summary: "Correct the town's name, state or time zone. Place ids stay as they are",
    body: corrections,
    async handle({ db }, _, request) {
      const given = validate(corrections, request.body, "The request");
      if (given.parser === "libpostal") checkLibpostal();
      await changeTown(db, (stored) => {
        if (!stored) throw new NotFoundError("There is no town yet. Add its files with `reference add`.");
        checkRegion({ ...stored, region: given.region });
        const town = mergeTowns(stored, { name: stored.name, country: stored.country, ...given });
        return { ...town, region: town.region || undefined, timezone: town.timezone || undefined };
      });
      return viewOf(db);
    },
  }),
];

export async function viewOf(sql: Sql): Promise<ReferenceView> {
  const town = (await readSetting(sql, "town")) ?? null;
  const regions = town ? new Whereabouts(town, [{ entries: await sampleEntries(sql, SAMPLED_ENTRIES) }]).regions : [];
  return {
    town,
    regions: regions.map((code) => code.toUpperCase()),
    timezone: await townZone(sql),
    layers: await listReference(sql),
    kept: await listKeptFiles(sql),
    links: (await listLinks(sql)).map(shownLink),
  };
}

/** `EST` and `-05:00` are refused: they have no summer time, which is seldom meant. */
function canonicalZone(zone: string): string | undefined {
  try {
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: zone }).resolvedOptions();
    return /\/|^UTC$/i.test(zone) ? timeZone : undefined;
  } catch {
    return undefined;
  }
}
