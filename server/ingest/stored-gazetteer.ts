import { buildGazetteer, type Gazetteer } from "../geocode/index/gazetteer.ts";
import { UsageError } from "../model/errors.ts";
import type { Town } from "../model/town/reference.ts";
import type { Sql } from "../store/db/database.ts";
import { readSetting } from "../store/db/settings.ts";
import { loadReference } from "../store/town/reference.ts";
import { isBesideGazetteer } from "./threads.ts";

let held: { revision: string; gazetteer: Promise<Gazetteer | undefined> } | undefined;

/**
 * The gazetteer of the stored reference, built again when any process has changed that. Nothing until a reference has
 * been added. A caller that has read the reference's revision lately gives it, which saves a query.
 */
export async function storedGazetteer(sql: Sql, known?: string): Promise<Gazetteer | undefined> {
  if (!isBesideGazetteer()) throw new Error("The gazetteer is only to be had in work that `besideGazetteer` runs.");
  if (held && held.revision === known) return held.gazetteer;
  const revision = await readSetting(sql, "referenceRevision");
  if (!revision) return undefined;
  if (held?.revision !== revision) held = { revision, gazetteer: build(sql) };
  return held.gazetteer;
}

export async function neededGazetteer(sql: Sql): Promise<Gazetteer> {
  return (await storedGazetteer(sql)) ?? refuse();
}

export async function neededTown(sql: Sql): Promise<Town> {
  return (await readSetting(sql, "town")) ?? refuse();
}

function refuse(): never {
  throw new UsageError("The town is not set up yet. Add its address files with `geoglean reference add`.");
}

async function build(sql: Sql): Promise<Gazetteer | undefined> {
  try {
    const reference = await loadReference(sql, ({ role }) => role !== "areas");
    return reference && buildGazetteer(reference);
  } catch (error) {
    held = undefined;
    throw error;
  }
}
