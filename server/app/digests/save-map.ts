import { ANALYSING, inPool } from "../../ingest/threads.ts";
import { type Actor, ForbiddenError, hasRole } from "../../model/account.ts";
import { NeedsPersonError, UsageError } from "../../model/errors.ts";
import { partsOfView, type SavedMap } from "../../model/layer/saved-map.ts";
import type { Database } from "../../store/db/database.ts";
import { findSavedMap, getSavedMap, putSavedMap } from "../../store/digests/saved-maps.ts";
import { listSubscriptions, writeTold } from "../../store/digests/subscriptions.ts";
import { openLayers } from "../layers/open-layer.ts";
import { selectionsOf } from "./news.ts";
import { carriedOver } from "./subscribe.ts";
import type { Told } from "./told.ts";

/** These say what was clicked, not what the map is. */
const PASSING = ["feature", "stack"];

/** Saves the view that an address of the map gives. Its subscribers then hear of the new view. */
export const saveMap = inPool(import.meta.url, save, ANALYSING);

async function save(db: Database, name: string, address: string, replace: boolean, actor: Actor): Promise<SavedMap> {
  const { query, fragment } = partsOfView(
    URL.parse(address)?.href.replace(/^[^?#]*\??/, "") ?? address.replace(/^\/?\?/, ""),
  );
  // Named, so that a layer that is added later is not mailed to anyone unasked.
  const layers = query.has("layers")
    ? query.getAll("layers").flatMap((names) => names.split(",").filter(Boolean))
    : (await openLayers({ db })).map((layer) => layer.name);
  if (!layers.length) throw new UsageError("This map shows no layer. Switch one on first.");
  for (const parameter of PASSING) query.delete(parameter);
  query.set("layers", layers.join());
  const map = { id: 0, name, view: query + fragment, layers, savedBy: actor.name, savedAt: new Date() };
  await selectionsOf(db, map, { areas: [], audience: "staff", granted: [] });

  const old = await findSavedMap(db, name);
  const readers = old ? (await listSubscriptions(db, old.id)).filter(({ unsubscribedAt }) => !unsubscribedAt) : [];
  if (!hasRole(actor.role, "admin") && readers.some(({ audience }) => audience === "granted"))
    throw new ForbiddenError(`Outsiders are mailed private data from ${name}, so only an admin may change it.`, []);
  if (old && !replace) {
    const subscribed = readers.length
      ? `, with ${readers.length} ${readers.length > 1 ? "subscribers" : "subscriber"}`
      : "";
    throw new NeedsPersonError(
      `${old.savedBy} has saved a map as ${old.name}${subscribed}. To replace it, add --replace.`,
    );
  }
  const told = new Map<number, Told>();
  for (const reader of readers) {
    const carried = await carriedOver(db, [old as SavedMap, reader], [map, reader]).catch((error) => {
      throw new UsageError(`${reader.address} could not be sent this map. ${error.message}`);
    });
    told.set(reader.id, carried);
  }
  await db.transaction(async (tx) => {
    await putSavedMap(tx, map);
    for (const [id, carried] of told) await writeTold(tx, id, carried);
  });
  return getSavedMap(db, name);
}
