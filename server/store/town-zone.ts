import { maxBy } from "../model/collections.ts";
import { groupBy } from "../model/group-by.ts";
import type { Sql } from "./database.ts";
import { samplePositions } from "./reference.ts";
import { readSetting } from "./settings.ts";

const SAMPLED_POSITIONS = 50;

let known: { revision: string | undefined; zone: string } | undefined;

/** The town's IANA time zone: the one that a user gave, or else that of its files. With neither, it is UTC. */
export async function townZone(sql: Sql): Promise<string> {
  const town = await readSetting(sql, "town");
  return town ? (town.timezone ?? zoneOfFiles(sql)) : "UTC";
}

/** The zone in which most of the town's files lie. */
export async function zoneOfFiles(sql: Sql): Promise<string> {
  const revision = await readSetting(sql, "referenceRevision");
  if (known && known.revision === revision) return known.zone;
  const { find } = await import("geo-tz/all");
  const zones = (await samplePositions(sql, SAMPLED_POSITIONS)).flatMap(([lon, lat]) => find(lat, lon));
  const zone = maxBy(groupBy(zones, String).values(), (same) => same.length)?.[0] ?? "UTC";
  known = { revision, zone };
  return zone;
}
