import { NotFoundError } from "../../model/errors.ts";
import { underGrant } from "../../model/layer/grant.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { publicGrants, publicLayers } from "../../store/access/public-layers.ts";
import type { Sql } from "../../store/db/database.ts";
import { withEdits, withLiveEdits } from "../../store/edits/edited-layers.ts";
import { listLayers } from "../../store/layers/layers.ts";

/** Whoever is reading: a route's context is one. */
export interface Viewer {
  db: Sql;
  /** For a caller who has no role, the only layers that they may hear of. */
  onlyLayers?: string[];
  /** And the only fields of each. */
  grants?: Grants;
}

type Grants = Record<string, string[]>;

/**
 * The layers as this viewer gets them, now or at a moment: edited, and without what is private. The map, the table,
 * exports, tiles, OGC and analyses all get theirs here, so what is decided here holds for every one of them.
 */
export async function openLayers(viewer: Viewer, asOf?: Date): Promise<Layer[]> {
  return asSeenBy(viewer, await layersOf(viewer, asOf), asOf);
}

export async function openLayer(viewer: Viewer, name: string, asOf?: Date): Promise<Layer> {
  const layers = await layersOf(viewer, asOf);
  const [layer] = await asSeenBy(
    viewer,
    layers.filter((other) => other.name === name),
    asOf,
  );
  if (layer) return layer;
  const names = layers.map((other) => other.name).join(", ");
  throw new NotFoundError(
    `There is no layer named "${name}". ${names ? `The layers are: ${names}.` : "Add a source first."}`,
  );
}

/** Without the counts that readers get, which would be taken again for each of a script's many edits. */
export async function layerToEdit(db: Sql, name: string): Promise<Layer> {
  const named = (await listLayers(db)).filter((layer) => layer.name === name);
  const [layer] = await withLiveEdits(db, named);
  return layer ?? openLayer({ db }, name);
}

/** Somebody who has not signed in. */
export async function visitorOf(db: Sql): Promise<Viewer> {
  const onlyLayers = await publicLayers(db);
  return { db, onlyLayers, grants: await grantsOf(db, onlyLayers) };
}

/** The public fields of these layers, together with a token's own. */
export async function grantsOf(db: Sql, layers: string[], own: Grants = {}): Promise<Grants> {
  const grants = new Map(Object.entries(own));
  for (const [layer, fields] of await publicGrants(db))
    if (layers.includes(layer)) grants.set(layer, [...fields, ...(grants.get(layer) ?? [])]);
  return Object.fromEntries(grants);
}

/** Of a viewer who has no role. */
export function grantedFields({ grants = {} }: Viewer, layer: string): string[] {
  return (Object.hasOwn(grants, layer) && grants[layer]) || [];
}

async function layersOf({ db, onlyLayers }: Viewer, asOf?: Date): Promise<Layer[]> {
  return (await listLayers(db, asOf)).filter(({ name }) => onlyLayers?.includes(name) ?? true);
}

async function asSeenBy(viewer: Viewer, layers: Layer[], asOf?: Date): Promise<Layer[]> {
  const edited = await withEdits(viewer.db, layers, asOf);
  return viewer.onlyLayers ? edited.map((layer) => underGrant(layer, grantedFields(viewer, layer.name))) : edited;
}
