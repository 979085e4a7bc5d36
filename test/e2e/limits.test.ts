// Input past each limit in docs/server/limits.md, given to processes whose heap is capped. The test's own time limit caps the time.
// TEST_ALL_LIMITS=1 adds the cases that must read a great deal before they can refuse.
import { randomBytes } from "node:crypto";
import { truncateSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ApiClient } from "../../server/cli/support/api-client.ts";
import { MEGABYTE } from "../../server/lib/files.ts";
import { mapAddress } from "../support/cli.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { listPage, pagedAnswer, shops } from "../support/northby.ts";
import { startSite } from "../support/site.ts";
import { sourceFile, townFolder } from "../support/town-folder.ts";

const ALL = Boolean(process.env.TEST_ALL_LIMITS);
const HEAP_MEGABYTES = ALL ? 512 : 256;
const DEEP = 1_000_000;
const nested = (open, close, depth = DEEP) => open.repeat(depth) + close.repeat(depth);
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const gzipOf = (megabytes) => Buffer.concat(Array(megabytes).fill(gzipSync(Buffer.alloc(MEGABYTE, "a"))));

let town, site, server, api, url;

beforeAll(async () => {
  site = await startSite(pagedAnswer(shops(5)));
  const files = { "shops.json": sourceFile("shops", `${site.url}/1`), "list.html": listPage(shops(5)) };
  town = await townFolder(ANY_DATABASE, files, { NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES}` });
  server = town.start("serve", "--port", "0");
  url = await mapAddress(server);
  api = new ApiClient({ url, token: (await import(`${town.env.GEOGLEAN_DATA}/server.json`)).token });
  await town.addDoors();
  await town.must("source", "add", "shops.json");
  await town.must("crawl", "shops");
});
afterAll(async () => {
  server?.child.kill();
  await Promise.all([server?.finished, site?.close()]);
});

/** A file of zeros that takes no room on the disk. */
function fileOfSize(name, megabytes) {
  writeFileSync(town.path(name), "");
  truncateSync(town.path(name), megabytes * MEGABYTE + 1);
  return name;
}

function fileWith(name, content) {
  writeFileSync(town.path(name), content);
  return name;
}

/** A zip whose directory gives this size for its one file, and which holds enough bytes to unpack to it. */
function zipOf(name, megabytes) {
  const zip = Buffer.from(zipSync({ [name]: randomBytes(MEGABYTE) }));
  zip.writeUInt32LE(megabytes * MEGABYTE + 1, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

const upload = (...names) => api.upload("/api/imports", names.map(town.path), { layer: "imported" });
const importing = (name, content) => upload(fileWith(name, content));
const postText = (body) =>
  api.open("/api/geocode", { method: "POST", headers: { "content-type": "application/json" }, body });
const filtering = (query) => api.get(`/api/layers/shops/count?${query}`);
const tableOf = (columns, rows) => `${times(columns, (n) => `c${n}`)}\n${"a\n".repeat(rows)}`;

const REQUESTS = [
  ["files in an upload", () => upload(...times(201, (n) => fileWith(`${n}.csv`, "a"))), /limits are 200 files/],
  ["a JSON request", () => postText(" ".repeat(20 * MEGABYTE + 1)), /limit of 20 MB/],
  ["a JSON request's depth", () => postText(nested("[", "]", 100_000)), /limit of 200 levels/],
  ["a gzip file", () => importing("a.csv.gz", gzipOf(501)), /unpacks to more than the limit of 500 MB/],
  ["a zip file", () => importing("a.zip", zipOf("a.csv", 500)), /unpacks to more than the limit of 500 MB/],
  ["a workbook", () => importing("a.xlsx", zipOf("sheet.xml", 200)), /unpacks to more than the limit of 200 MB/],
  ["an XML list's depth", () => importing("a.xml", nested("<a>", "</a>", 31)), /nested over 30/],
  ["any XML's depth", () => importing("a.xml", nested("<a>", "</a>", 200_000)), /more than 1024 levels/],
  ["a GeoJSON value's depth", () => importing("a.json", `[{"a": ${nested("[", "]", 100_000)}}]`), /limit of 30/],
  ["an import's columns", () => importing("a.csv", `${times(501, (n) => `c${n}`)}\n`.repeat(3)), /over 500 columns/],
  ["a table's columns", () => importing("a.csv", `${"a,".repeat(20_000)}a\n`.repeat(2)), /limit of 2000 columns/],
  ["an import's row", () => importing("a.csv", `address,note\n1 Mill Rd,${"a".repeat(MEGABYTE)}`), /limit of 1 MB/],
  ["a URL", () => filtering(`q=${"a".repeat(20_000)}`), /limit of 16 kB/],
  ["a search's length", () => filtering(`q=${"a".repeat(201)}`), /at most 200/],
  ["a search's words", () => filtering(`q=${times(13, String).join("+")}`), /12 words at most/],
  ["conditions", () => filtering("where=name=a&".repeat(101)), /at most 100/],
  ["a polygon", () => filtering(`polygon=${times(201, (n) => `${n / 10},1`)}`), /200 corners/],
  ["a page of a list", () => api.get("/api/audit?limit=1001"), /at most 1000/],
  ["a batch of addresses", () => api.post("/api/geocode", { queries: times(1001, String) }), /at most 1000/],
];
const SLOW_REQUESTS = [
  ["an upload", () => upload(fileOfSize("a.csv", 1024)), /of 1024 MB each/],
  ["a table", () => upload(fileOfSize("a.csv", 500)), /limit of 500 MB/],
  ["a GIS file", () => upload(fileOfSize("a.gpkg", 500)), /limit of 500 MB/],
  ["an XML list", () => upload(fileOfSize("a.xml", 100)), /limit of 100 MB/],
  ["a table's row", () => importing("a.csv", `a,b\n1,"${"a".repeat(17 * MEGABYTE)}"`), /limit of 16 MB/],
  ["an import's rows", () => importing("a.csv", tableOf(1, 1_000_001)), /over 1,000,000 rows/],
  ["a table's rows", () => importing("a.csv", tableOf(1, 20_000_000)), /more than 2,000,000 rows/],
  ["a table's cells", () => importing("a.csv", tableOf(100, 1_000_000)), /300,000 rows.* 100 columns/],
];

test.each([...REQUESTS, ...(ALL ? SLOW_REQUESTS : [])])("the server refuses %s", async (_, send, message) => {
  await expect(send()).rejects.toMatchObject({ name: "UsageError", message: expect.stringMatching(message) });
  expect(await filtering("")).toMatchObject({ features: 5 });
});

const extract = (page, ...how) => ["extract", page, ...(how.length ? how : ["--wrapper", "shops.wrapper.json"])];
const ALIASES = times(40, (n) => `a${n}: &a${n} [${n ? `*a${n - 1}, *a${n - 1}` : "x"}]`).join("\n");
const COMMANDS = [
  ["a page", () => extract(fileOfSize("a.html", 20)), /limit of 20 MB/],
  ["a page's depth", () => extract(fileWith("a.html", nested("<div>", "</div>"))), /more than 1024 levels/],
  ["a source", () => ["source", "add", fileOfSize("a.yaml", 1)], /limit of 1 MB/],
  ["YAML that doubles itself", () => ["source", "add", fileWith("a.yaml", ALIASES)], /not valid YAML.*alias/],
];
const SLOW_COMMANDS = [
  ["a JSON page's depth", () => extract(fileWith("a.json", nested("[", "]")), "--auto"), /more than 1024 levels/],
  ["deep YAML", () => ["source", "add", fileWith("a.yaml", nested("[", "]", 50_000))], /not valid YAML/],
  ["a wrapper", () => extract("list.html", "--wrapper", fileOfSize("a.json", 5)), /limit of 5 MB/],
  ["examples", () => ["learn", fileOfSize("a.json", 5), "-o", "b.json"], /limit of 5 MB/],
  ["an ontology", () => extract("list.html", "--ontology", fileOfSize("a.ontology", 2)), /limit of 2 MB/],
  ["a mapping", () => ["reference", "add", "doors.csv", "--mapping", fileOfSize("a.yaml", 1)], /limit of 1 MB/],
  ["an orthophoto", () => ["imagery", "add", fileOfSize("a.tif", 4000), "--name", "a"], /limit of 4000 MB/],
  [
    "known records",
    () => ["repair", "shops.wrapper.json", "list.html", "--known", fileOfSize("a.jsonl", 200), "-o", "b.json"],
    /limit of 200 MB/,
  ],
];

test.each([...COMMANDS, ...(ALL ? SLOW_COMMANDS : [])])("a command refuses %s", async (_, args, message) => {
  const { code, stderr } = await town.run(...args());
  expect({ stderr, failed: [1, 2].includes(code) }).toEqual({ stderr: expect.stringMatching(message), failed: true });
});

test.each([
  ["a page that unpacks without end", { headers: { "content-encoding": "gzip" }, body: gzipOf(2000) }, /20 MB/],
  ["a zipped sitemap", { headers: { "content-type": "application/gzip" }, body: gzipOf(2000) }, /50 MB/],
  ["a deep sitemap", `<urlset>${nested("<a>", "</a>")}</urlset>`, /more than 1024 levels/],
])("a crawl refuses %s, and the layer stays", async (_, answer, message) => {
  site.answer = ({ path }) => (path === "/1" ? answer : undefined);
  const { id } = await api.post("/api/sources/shops/crawl");
  await expect.poll(() => api.get(`/api/runs/${id}`), { timeout: 120_000 }).toMatchObject({ status: "failed" });
  expect(JSON.stringify(await api.get(`/api/runs/${id}/problems`))).toMatch(message);
  expect(await filtering("")).toMatchObject({ features: 5 });
});

if (ALL) {
  test("a visitor's requests are refused past the rate, and a caller with a token is still served", async () => {
    await api.post("/api/users", { name: "admin", password: "correct horse battery" });
    const ask = () => fetch(`${url}/api/session`).then(async (reply) => [reply.status, await reply.text()]);
    let replies = [];
    while (replies.every(([status]) => status === 200)) replies = await Promise.all(times(50, ask));
    expect(replies).toContainEqual([429, expect.stringContaining("6000 requests a minute")]);
    expect(await filtering("")).toMatchObject({ features: 5 });
  });
}
