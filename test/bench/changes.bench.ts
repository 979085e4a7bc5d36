// A day's changes to a layer of 10,000 features, in which one in a hundred came, changed, moved or went, beside
// exporting the layer. Both are taken for its features and for its merged view, which is merged before it is timed.
// Usage, after a build: [TEST_DATABASE_URL=…] npx tsx test/bench/changes.bench.ts [SCALE] [embedded|postgres]
import { openDatabase } from "../../server/store/db/open.ts";
import { databaseWithLayer, LAYER, serveLayer } from "./generated-layer.ts";
import { kindsOf } from "./served-town.ts";

const TARGET_MS = 1000;
const ROUNDS = 5;
const [scale = "1", only] = process.argv.slice(2);
const count = 10_000 * Number(scale);

for (const kind of kindsOf(only)) {
  const { env, remove } = await databaseWithLayer(kind, count, { otherSources: 10 });
  const yesterday = await addDay(env);
  const server = await serveLayer(env);
  try {
    const rows = {
      features: await measure(server.url, yesterday, "no"),
      merged: await measure(server.url, yesterday, "yes"),
    };
    console.log(`${kind}, ${count} features. The target is ${TARGET_MS} ms.`);
    console.table(rows);
    if (Object.values(rows).some((row) => row["median ms"] > TARGET_MS)) process.exitCode = 1;
  } finally {
    await server.stop();
    await remove();
  }
}

async function measure(url, yesterday, merged) {
  const { cursor } = await read(`${url}/layers/${LAYER}.csv?asOf=${yesterday}&merged=${merged}`);
  await read(`${url}/api/layers/${LAYER}/count?merged=${merged}`);
  const rounds = [];
  while (rounds.length < ROUNDS)
    rounds.push(await read(`${url}/layers/${LAYER}/changes.jsonl?since=${cursor}&merged=${merged}`));
  const [first, whole] = [rounds[0], await read(`${url}/layers/${LAYER}.geojson?merged=${merged}`)];
  if (first.lines < count / 200 || first.lines > count / 50) throw new Error(`It listed ${first.lines} changes.`);
  const { ms } = rounds.sort((a, b) => a.ms - b.ms)[ROUNDS >> 1];
  return {
    changes: first.lines,
    "first ms": first.ms,
    "median ms": ms,
    "export ms": whole.ms,
    ratio: +(ms / whole.ms).toFixed(3),
  };
}

async function read(url) {
  const start = performance.now();
  const reply = await fetch(url);
  const text = await reply.text();
  if (!reply.ok) throw new Error(text);
  const ms = Math.round(performance.now() - start);
  return { ms, lines: text.split("\n").length - 1, cursor: reply.headers.get("geoglean-cursor") };
}

/** Publishes the next run, and gives a time from before it. */
async function addDay(env) {
  const db = await openDatabase(env.GEOGLEAN_DATA, env.DATABASE_URL || undefined);
  const before = new Date().toISOString();
  await db.query(
    `with run as (
       insert into runs (source_id, extraction_id, settings, trigger, status, contents, report, observed_at, finished_at)
       select source_id, extraction_id, settings, trigger, status, contents, report, $2::timestamptz + '1 ms', $2::timestamptz + '1 ms'
       from runs where id = (select published_run_id from sources where name = $1) returning id, source_id, observed_at),
     chosen as (
       select v.*, (array['added', 'changed', 'moved', 'gone'])[1 + abs(hashtext(key_hash)) % 4] as fate
       from feature_versions v join run using (source_id) where abs(hashtext(feature_id)) % 100 = 0 and geom is not null),
     ended as (
       update feature_versions v set until_run = run.id from run, chosen c
       where (v.source_id, v.feature_id) = (c.source_id, c.feature_id) and fate <> 'added'),
     shown as (update sources set published_run_id = (select id from run) where name = $1)
     insert into feature_versions (source_id, feature_id, from_run, change, key_hash, record, query, geocoding, geom, first_seen, url)
     select c.source_id, feature_id || case fate when 'added' then 'a' else '' end, run.id, fate, key_hash,
       case fate when 'added' then json_build_object('name', 'Loft ' || feature_id, 'address', query)
         when 'changed' then (record::jsonb || '{"price": "$999"}')::json else record end,
       query,
       case fate when 'moved' then jsonb_set(geocoding::jsonb, '{location,lon}', to_jsonb(ST_X(geom) + 0.001))::json else geocoding end,
       case fate when 'moved' then ST_Translate(geom, 0.001, 0) else geom end,
       case fate when 'added' then observed_at else first_seen end, url || case fate when 'added' then 'a' else '' end
     from chosen c, run`,
    [LAYER, before],
  );
  await db.close();
  return before;
}
