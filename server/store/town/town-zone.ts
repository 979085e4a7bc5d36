import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import type { Sql } from "../db/database.ts";
import { readSetting } from "../db/settings.ts";
import { sampleEntries } from "./reference.ts";

const SAMPLED_ENTRIES = 50;

let known: { revision: string | undefined; zone: string } | undefined;

/** The town's IANA time zone: the one that a user gave, or else that of its files. With neither, it is UTC. */
export async function townZone(sql: Sql): Promise<string> {
  const town = await readSetting(sql, "town");
  return town ? (town.timezone ?? zoneOfFiles(sql)) : "UTC";
}

async function zoneOfFiles(sql: Sql): Promise<string> {
  const revision = await readSetting(sql, "referenceRevision");
  if (known && known.revision === revision) return known.zone;
  const { find } = await import("geo-tz/all");
  const positions = (await sampleEntries(sql, SAMPLED_ENTRIES)).map(({ geometry }) => geometry.coordinates);
  const zones = positions.flatMap(([lon = 0, lat = 0]) => find(lat, lon));
  const zone = maxBy(groupBy(zones, String).values(), (same) => same.length)?.[0] ?? "UTC";
  known = { revision, zone };
  return zone;
}
