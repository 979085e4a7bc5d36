import type { AddedFiles, Answer } from "../../contract/town.ts";
import { checkOwners } from "../../geocode/abutters/check-owners.ts";
import { checkAliases } from "../../geocode/check-aliases.ts";
import { buildGazetteer } from "../../geocode/index/gazetteer.ts";
import { inPool, READING_FILES } from "../../ingest/threads.ts";
import { isNamesake } from "../../model/town/kept.ts";
import { fileOf, type ReferenceLayer } from "../../model/town/reference.ts";
import { type ReferenceOptions, readReference } from "../../reference/read-reference.ts";
import { isCopyOf, type Remembered } from "../../reference/remember.ts";
import type { Database } from "../../store/db/database.ts";
import { loadReference, saveReference } from "../../store/town/reference.ts";
import { nameAmong } from "./replace.ts";

/** Reads the town's files and stores them, all or none. A table that is left out stays as it is stored. */
export const addFiles = inPool(import.meta.url, readAndStore, READING_FILES);

async function readAndStore(db: Database, paths: string[], options: ReferenceOptions & Answer): Promise<AddedFiles> {
  const { town, leaveOut = [] } = options;
  const skipped: string[] = [];
  const read = await readReference(paths, { ...options, onSkipped: (message) => skipped.push(message) });
  const spared = (options.stored ?? [])
    .filter((layer) => leaveOut.some((name) => isCopyOf(layer, name)))
    .map(({ name }) => name);
  const namesakes = await loadReference(
    db,
    (layer) => !spared.includes(layer.name) && read.some((one) => isNamesake(fileOf(layer), fileOf(one))),
  );
  const layers = nameAmong(namesakes?.layers ?? [], read, options);
  const files = layers.map(fileOf);
  const withStored = async (isWanted: (layer: Remembered) => boolean): Promise<ReferenceLayer[]> => {
    const stays = (layer: Remembered): boolean => spared.includes(layer.name) || !files.includes(fileOf(layer));
    const others = await loadReference(db, (layer) => isWanted(layer) && stays(layer));
    return [...(others?.layers ?? []), ...layers];
  };
  if (town.aliases) checkAliases(buildGazetteer({ town, layers: await withStored(() => true) }), town.aliases);
  const notes = layers.some(isOfLots) ? checkOwners(await withStored(isOfLots), layers) : [];
  const replaced = await saveReference(db, { town, layers }, spared);
  return {
    layers: layers.map(({ entries, ...layer }) => ({ ...layer, entryCount: entries.length })),
    skipped,
    replaced,
    notes,
  };
}

function isOfLots({ role }: Remembered): boolean {
  return role === "parcels" || role === "owners";
}
