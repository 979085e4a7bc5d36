// Times an abutter list, with owners, through the server's route, among 50,000 parcels at the usual size and 500,000 at
// ten times that. The baseline is PostGIS at its best on the same parcels: one query with a geography index. Its
// distances are also the check on ours.
//
//   TEST_DATABASE_URL=postgres://… npx tsx test/bench/abutters.bench.ts [SCALE [postgres|embedded]]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { ApiClient } from "../../server/cli/support/api-client.ts";
import { NO_POSITION } from "../../server/model/town/reference.ts";
import { mapAddress, startCli } from "../support/cli.ts";
import { removeFolders } from "../support/folder.ts";
import { databaseWithLayer } from "./generated-layer.ts";

const [scale = "1", kind = "postgres"] = process.argv.slice(2);
const PARCELS = Math.round(50_000 * Number(scale));
const LISTS = 200;
const WITHIN_METRES = 91.44;
const TARGET_MS = 200;
const MAX_DISAGREEMENT = 0.005;
/** A list gives its distances to a tenth of a metre. */
const ROUNDING_METRES = 0.05;

const ACROSS = Math.ceil(Math.sqrt(PARCELS));
const lots = Array.from({ length: PARCELS }, (_, index) => lotAt(index % ACROSS, Math.floor(index / ACROSS)));
const subjects = Array.from({ length: LISTS }, (_, list) => lots[(list * 7919) % PARCELS].attributes.parcel);

const baseline = await askPostgis();
const ours = await askServer();
removeFolders();
const pairs = subjects.flatMap((_, at) =>
  ours.lists[at].map(({ parcel, metres }) => [metres, baseline.lists[at].get(parcel)]),
);
const worst = Math.max(
  ...pairs.map(([metres, truth = WITHIN_METRES]) => (Math.abs(metres - truth) - ROUNDING_METRES) / Math.max(truth, 1)),
  0,
);
const missed = subjects.flatMap((_, at) =>
  [...baseline.lists[at]].filter(
    ([id, metres]) =>
      metres < WITHIN_METRES * (1 - MAX_DISAGREEMENT) && !ours.lists[at].some(({ parcel }) => parcel === id),
  ),
);
console.table({ PostGIS: figures(baseline), geoglean: figures(ours) });
console.log(
  `${PARCELS} parcels on ${kind}, ${Math.round(pairs.length / LISTS)} abutters to a list. The first list, which loads the town, took ${Math.round(ours.firstMs)} ms.`,
);
console.log(
  `At p95 a list takes ${(figures(ours).p95 / figures(baseline).p95).toFixed(2)} times the bare query. The target is ${TARGET_MS} ms.`,
);
console.log(
  `Beyond rounding, distances differ from PostGIS's by ${(worst * 100).toFixed(4)}% at most, and ${missed.length} abutters are missed.`,
);
process.exitCode = figures(ours).p95 < TARGET_MS && worst <= MAX_DISAGREEMENT && missed.length === 0 ? 0 : 1;

/** About 18 by 30 m, with eight corners, askew, and with a road after every second row and every tenth lot. */
function lotAt(column, row) {
  const [x, y] = [column * 18 + Math.floor(column / 10) * 15, row * 30 + Math.floor(row / 2) * 15];
  const bow = ((column * 7 + row * 13) % 10) / 5;
  const corners = [
    [0, 0],
    [9, bow],
    [18, 0],
    [18 - bow, 15],
    [18, 30],
    [9, 30 - bow],
    [0, 30],
    [bow, 15],
    [0, 0],
  ];
  const ring = corners.map(([east, north]) =>
    [-71.3 + (x + east + (y + north) / 5) / 82_460, 42.3 + (y + north) / 111_080].map((degrees) => +degrees.toFixed(7)),
  );
  return { geometry: { type: "Polygon", coordinates: [ring] }, attributes: { parcel: `${row + 1}-${column + 1}` } };
}

async function askServer() {
  const owners = lots.map(({ attributes: { parcel } }, at) => ({
    geometry: NO_POSITION,
    attributes: {
      parcel,
      owner: `Trust ${at}`,
      mailAddress: `PO Box ${at}`,
      mailTown: "Northby",
      mailPostcode: "02101",
    },
  }));
  const layers = [
    { name: "parcels", role: "parcels", columns: {}, entries: lots, rejected: [] },
    { name: "assessor", role: "owners", columns: { owner: "OWNER" }, entries: owners, rejected: [] },
  ];
  const { env, remove } = await databaseWithLayer(kind, 10, {
    reference: { town: { name: "Northby", country: "US" }, layers },
  });
  const server = startCli(["serve", "--port", "0"], { env });
  try {
    await mapAddress(server);
    const api = new ApiClient(JSON.parse(readFileSync(join(env.GEOGLEAN_DATA, "server.json"), "utf8")));
    return await timeEach(async (id) => (await api.get(`/api/abutters?q=Parcel ${id}&within=300ft`)).abutters);
  } finally {
    server.child.kill();
    await server.finished;
    await remove();
  }
}

async function askPostgis() {
  const url = new URL(process.env.TEST_DATABASE_URL);
  const admin = new pg.Client(url.href);
  const database = `geoglean_bench_lots_${process.pid}`;
  await admin.connect();
  await admin.query(`create database ${database}`);
  url.pathname = database;
  const client = new pg.Client(url.href);
  try {
    await client.connect();
    await client.query(
      "create extension postgis; create unlogged table lots (id text, shape geography); set jit = off",
    );
    for (let start = 0; start < PARCELS; start += 10_000) {
      const batch = lots.slice(start, start + 10_000);
      await client.query("insert into lots select unnest($1::text[]), ST_GeomFromGeoJSON(unnest($2::text[]))", [
        batch.map(({ attributes }) => attributes.parcel),
        batch.map(({ geometry }) => JSON.stringify(geometry)),
      ]);
    }
    await client.query("create index on lots (id); create index on lots using gist (shape); analyze lots");
    return await timeEach(async (id) => {
      const { rows } = await client.query(
        `select b.id, ST_Distance(a.shape, b.shape) as metres, ST_AsGeoJSON(b.shape) from lots a
         join lots b on ST_DWithin(a.shape, b.shape, $2) and a.id <> b.id where a.id = $1`,
        [id, WITHIN_METRES],
      );
      return new Map(rows.map(({ id, metres }) => [id, metres]));
    });
  } finally {
    await client.end();
    await admin.query(`drop database ${database}`);
    await admin.end();
  }
}

async function timeEach(list) {
  const [times, lists] = [[], []];
  for (const id of [subjects[0], ...subjects]) {
    const start = performance.now();
    lists.push(await list(id));
    times.push(performance.now() - start);
  }
  return { firstMs: times[0], times: times.slice(1).sort((a, b) => a - b), lists: lists.slice(1) };
}

function figures({ times }) {
  const at = (share) => +times[Math.floor(times.length * share)].toFixed(1);
  return { median: at(0.5), p95: at(0.95) };
}
