import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sourceSettings } from "../../server/model/source/source.ts";
import { openDatabase } from "../../server/store/db/open.ts";
import { analyse } from "../../server/store/db/upkeep.ts";
import { refreshLayerViews } from "../../server/store/layers/layer-views.ts";
import { storeTypedValues } from "../../server/store/layers/typed-values.ts";
import { REFERENCE_REVISION } from "../../server/store/runs/runs.ts";
import { saveSource } from "../../server/store/sources/sources.ts";
import { saveReference } from "../../server/store/town/reference.ts";
import { WRAPPER } from "../support/northby.ts";
import { createDatabase } from "../support/postgres.ts";

export const LAYER = "rentals";
export const BOUNDS = [-71.16, 42.33, -71.04, 42.42];
const BATCH = 20_000;
const FIELDS = [
  { name: "name" },
  { name: "address" },
  { name: "kind" },
  { name: "price", type: "money" },
  { name: "listed", type: "date" },
  { name: "phone" },
];

/** A new database that holds the generated layer, among other sources if asked. `env` points geoglean at it. */
export async function databaseWithLayer(kind, features, { otherSources = 0, reference = undefined } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "geoglean-bench-"));
  const server = kind === "postgres" ? await createDatabase() : undefined;
  const db = await openDatabase(folder, server?.url);
  const contents = await addLayer(db, features);
  if (otherSources) await addOthers(db, otherSources);
  if (reference) {
    await saveReference(db, reference);
    // Or the server would begin by geocoding them all again.
    await db.query(`update sources set reference_revision = ${REFERENCE_REVISION}`);
  }
  await db.close();
  const remove = () => {
    rmSync(folder, { recursive: true });
    return server?.drop();
  };
  return { env: { GEOGLEAN_DATA: folder, DATABASE_URL: server?.url ?? "" }, contents, remove };
}

/** Rental listings as a crawl would leave them: thick in the centre, often several to a door, one in fifty with no pin. */
export async function addLayer(db, features, [west, south, east, north] = BOUNDS, name = LAYER) {
  const settings = sourceSettings.parse({ name, start: "https://rentals.example/" });
  const source = await saveSource(db, settings, { wrapper: WRAPPER });
  const pinned = features - Math.floor(features / 50);
  const contents = { features, pinned, bounds: [west, south, east, north], fields: FIELDS, locale: "en-US" };
  const figures = { records: features, matched: pinned, filled: {} };
  const report = { figures, complete: true, reasons: [], warnings: [] };
  const [run] = await db.query(
    `insert into runs (source_id, extraction_id, settings, trigger, status, contents, report, finished_at)
     values ($1, $2, $3, 'manual', 'published', $4, $5, now()) returning id`,
    [source.id, source.extractionId, JSON.stringify(settings), JSON.stringify(contents), JSON.stringify(report)],
  );
  const chance = (seed) => `(hashtext(${seed}) / 4294967296.0 + 0.5)::float8`;
  const spread = (axis) =>
    `(${chance(`'${axis}1' || door`)} + ${chance(`'${axis}2' || door`)} + ${chance(`'${axis}3' || door`)}) / 3`;
  for (let from = 1; from <= features; from += BATCH) {
    await db.script(
      `insert into feature_versions (source_id, feature_id, from_run, change, key_hash, record, query, geocoding, geom, first_seen, url)
       select ${source.id}, left(md5(n::text), 16), ${run.id}, 'added', left(md5('key' || n), 16),
         json_build_object('name', 'Flat ' || n || ' près du parc', 'address', address,
           'kind', (array['Studio', '1 bedroom', '2 bedrooms', '3 bedrooms'])[1 + n % 4],
           'price', '$' || to_char(900 + 5 * (n * 7 % 600), 'FM9,999'), 'listed', date '2026-01-01' + n % 300,
           'phone', '617-555-' || 1000 + n % 9000),
         address,
         case when n % 50 = 0 then '{"status":"unmatched","score":0,"reason":"unknown-street","evidence":[]}'
           else json_build_object('status', 'matched', 'score', 1, 'reason', 'door', 'evidence', '[]'::json, 'location',
             json_build_object('lon', lon, 'lat', lat, 'precision', 'door', 'address', address, 'placeId', left(md5(address), 16))) end,
         case when n % 50 > 0 then ST_SetSRID(ST_MakePoint(lon, lat), 4326) end, now(), 'https://rentals.example/' || n
       from generate_series(${from}, ${Math.min(from + BATCH - 1, features)}) n,
         lateral (select floor(${chance("n::text")} * ${features})::int as door) d,
         lateral (select door || ' Mill Rd' as address, round((${west} + ${east - west} * ${spread("x")})::numeric, 6) as lon,
           round((${south} + ${north - south} * ${spread("y")})::numeric, 6) as lat) p`,
    );
  }
  await analyse(db, ["feature_versions", "sightings", "runs"]);
  await storeTypedValues(db, run.id, contents);
  await db.query("update sources set published_run_id = $2 where id = $1", [source.id, run.id]);
  await refreshLayerViews(db, console.error);
  return contents;
}

/** Small sources, each with a month of runs that changed a tenth of its features. The planner averages over them. */
async function addOthers(db, count) {
  const [FEATURES, RUNS] = [200, 30];
  for (let n = 1; n <= count; n++) {
    const settings = sourceSettings.parse({ name: `other-${n}`, start: "https://other.example/" });
    const { id, extractionId } = await saveSource(db, settings, { wrapper: WRAPPER });
    await db.query(
      `with made as (
         insert into runs (source_id, extraction_id, settings, trigger, status, contents, report, finished_at)
         select $1, $2, $3, 'manual', 'published', (contents::jsonb || $4)::json, report, now()
         from (select * from runs order by id limit 1) first, generate_series(1, ${RUNS}) returning id),
       versions as (
         insert into feature_versions
           (source_id, feature_id, from_run, until_run, change, key_hash, record, query, geocoding, geom, first_seen, url)
         select $1, left(md5(feature_id || $1), 16), made.id, lead(made.id) over (partition by feature_id order by made.id),
           'changed', key_hash, record, query, geocoding, geom, first_seen, url
         from (select *, row_number() over () as n from feature_versions where geom is not null limit ${FEATURES}) v
         join made on made.id = (select min(id) from made) or (made.id + v.n) % 10 = 0)
       update sources set published_run_id = (select max(id) from made) where id = $1`,
      [id, extractionId, JSON.stringify(settings), JSON.stringify({ features: FEATURES, pinned: FEATURES })],
    );
  }
  await analyse(db, ["feature_versions", "runs", "sources"]);
}

/** Serves a database from the built server. */
export async function serveLayer(env, execArgv = []) {
  const child = fork(new URL("layer-server.mjs", import.meta.url), { env, execArgv });
  const [{ url }] = await once(child, "message");
  const ask = (message, event) => child.send(message) && once(child, event);
  return {
    url,
    peakMegabytes: async () => (await ask("memory", "message"))[0].peakMegabytes,
    stop: () => ask("stop", "exit"),
  };
}
