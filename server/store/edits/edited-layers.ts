import { LRUCache } from "lru-cache";
import pg from "pg";
import { remember } from "../../lib/collections.ts";
import type { Edit, LayerEdits } from "../../model/layer/edit.ts";
import { type Layer, locationsOf } from "../../model/layer/layer.ts";
import type { Condition } from "../../model/layer/layer-filter.ts";
import type { Contents, LayerField } from "../../model/source/run.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import type { Sql } from "../db/database.ts";
import { standsSql, textsLiteral } from "../layers/features-sql.ts";
import { meetsAll } from "../layers/filter-sql.ts";
import { recountedParts } from "../layers/recount.ts";

type Revision = Pick<LayerEdits, "revision" | "at">;

const KEPT_LAYERS = 200;

/** Every tile opens its layer, and what a revision does to given runs never changes. */
const kept = new WeakMap<Sql, LRUCache<string, Promise<Pick<Layer, "edits" | "parts">>>>();

/** The layers under the edits that stand now, or stood at a moment. Their fields and counts are those that readers get. */
export async function withEdits(sql: Sql, layers: Layer[], asOf?: Date): Promise<Layer[]> {
  const revisions = await revisionsOf(sql, layers, asOf);
  const cache = remember(kept, sql, () => new LRUCache({ max: KEPT_LAYERS }));
  const edited: Layer[] = [];
  for (const layer of layers) {
    const revision = revisions.get(layer.name);
    if (!revision) {
      edited.push(layer);
      continue;
    }
    const key = JSON.stringify([layer.name, layer.parts.map(({ runId, source }) => [runId, source]), revision]);
    const reading = remember<string, Promise<Pick<Layer, "edits" | "parts">>>(cache, key, async () => {
      const { edits, parts } = await recounted(sql, await underEdits(sql, layer, revision));
      return { edits, parts };
    });
    reading.catch(() => cache.delete(key));
    edited.push({ ...layer, ...(await reading) });
  }
  return edited;
}

/** For what follows later edits by itself, as the database's views do, and needs no counts. */
export async function withLiveEdits(sql: Sql, layers: Layer[]): Promise<Layer[]> {
  const revisions = await revisionsOf(sql, layers);
  const edited: Layer[] = [];
  for (const layer of layers) {
    const revision = revisions.get(layer.name);
    edited.push({ ...(revision ? await underEdits(sql, layer, revision) : layer), isLive: true });
  }
  return edited;
}

async function revisionsOf(sql: Sql, layers: Layer[], asOf?: Date): Promise<Map<string, Revision>> {
  const rows = await sql.query<Revision & { name: string }>(
    `select name, latest.* from unnest($1::text[]) name, lateral (
       (select id as revision, made_at as at from edits
        where layer = name and made_at <= coalesce($2::timestamptz, 'infinity') order by id desc limit 1)
       union all
       (select undone, undone_at from edits
        where layer = name and undone is not null and undone_at <= coalesce($2::timestamptz, 'infinity') order by undone desc limit 1)
       order by 1 desc limit 1) latest`,
    [layers.map(({ name }) => name), asOf ?? null],
  );
  return new Map(rows.map(({ name, ...revision }) => [name, revision]));
}

async function underEdits(sql: Sql, layer: Layer, revision: Revision): Promise<Layer> {
  const none = {
    ...revision,
    columns: [],
    joins: [],
    merges: [],
    linedUp: [],
    hasValues: false,
    hasHidden: false,
    hasPlaced: false,
  };
  const stands = standsSql({ ...layer, edits: none });
  const [found] = await sql.query<{
    kinds: string[] | null;
    rules: { id: number; change: Edit["change"]; conditions: Condition[] }[] | null;
    placed: Geocoding[] | null;
  }>(
    `select json_agg(distinct kind) as kinds, json_agg(geocoding) filter (where geocoding is not null) as placed,
       json_agg(json_build_object('id', id, 'change', change, 'conditions', conditions) order by id) filter (where feature_id is null) as rules
     from edits e where ${stands}`,
  );
  const [kinds, rules, placed] = [found?.kinds ?? [], found?.rules ?? [], found?.placed ?? []];
  const changes = rules.map(({ change }) => change);
  const inWriting = (value: unknown): string =>
    Array.isArray(value) ? textsLiteral(value) : pg.escapeLiteral(String(value));
  const joined = changes.flatMap((change) => (change.kind === "join" ? change.fields : []));
  const withJoined = {
    ...layer,
    parts: layer.parts.map((part) => ({ ...part, contents: withFields(part.contents, joined) })),
  };
  const hiding = rules.flatMap(({ conditions }) =>
    conditions ? `(${meetsAll(conditions, withJoined, inWriting).join(" and ")})` : [],
  );

  const edits: LayerEdits = {
    ...revision,
    columns: [
      ...changes.flatMap((change) => (change.kind === "column" ? change.name : [])),
      ...joined.map(({ name }) => name),
    ],
    joins: rules.flatMap(({ id, change }) =>
      change.kind === "join" ? { id, field: change.field, columns: change.fields.map(({ name }) => name) } : [],
    ),
    merges: mergesOf(changes),
    linedUp: changes.filter((change) => change.kind === "line-up"),
    hiding: hiding.join(" or ") || undefined,
    hasValues: kinds.includes("value"),
    hasHidden: kinds.includes("hide"),
    hasPlaced: placed.length > 0,
  };
  const parts = withJoined.parts.map((part, at) => {
    const isLast = at === layer.parts.length - 1;
    return isLast ? { ...part, contents: withAdditions(part.contents, edits.columns, placed) } : part;
  });
  return { ...layer, parts, edits };
}

/** A later merge takes with it what was merged into one of its spellings. */
function mergesOf(changes: Edit["change"][]): LayerEdits["merges"] {
  const fields = new Map<string, Map<string, string>>();
  for (const change of changes) {
    if (change.kind !== "merge") continue;
    const merged = remember(fields, change.field, () => new Map());
    for (const [from, into] of merged) if (change.spellings.includes(into)) merged.set(from, change.into);
    for (const spelling of change.spellings) merged.set(spelling, change.into);
    merged.delete(change.into);
  }
  return [...fields].map(([field, merged]) => [field, [...merged]]);
}

function withFields(contents: Contents, added: LayerField[]): Contents {
  return {
    ...contents,
    fields: [...contents.fields.filter((field) => !added.some(({ name }) => name === field.name)), ...added],
  };
}

function withAdditions(contents: Contents, columns: string[], placed: Geocoding[]): Contents {
  const added = columns.filter((column) => !contents.fields.some(({ name }) => name === column));
  const places = placed.map(locationsOf);
  const extras = {
    ...contents.extras,
    parcel: contents.extras?.parcel || places.filter((all) => all.some(({ parcel }) => parcel)).length,
    others: contents.extras?.others || places.filter(({ length }) => length > 1).length,
  };
  return { ...contents, fields: [...contents.fields, ...added.map((name) => ({ name }))], extras };
}

async function recounted(sql: Sql, layer: Layer): Promise<Layer> {
  const { hasHidden, hasPlaced, hiding } = layer.edits ?? {};
  if (!hasHidden && !hasPlaced && !hiding) return layer;
  const parts = await recountedParts(sql, layer);
  const [{ added = 0 } = {}] = await sql.query<{ added: number }>(
    `select count(*)::int as added from edits e where ${standsSql(layer)} and kind = 'add'`,
  );
  const sizeOf = (all: Layer["parts"]): number => all.reduce((sum, { contents }) => sum + contents.features, 0);
  return {
    ...layer,
    parts,
    edits: layer.edits && { ...layer.edits, hidden: sizeOf(layer.parts) + added - sizeOf(parts) },
  };
}
