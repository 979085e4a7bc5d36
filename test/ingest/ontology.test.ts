import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseSource, readSourceFile } from "../../server/app/sources/source-file.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { listPage, shops, WRAPPER } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const BY_ONTOLOGY = { wrapper: undefined, address: undefined, key: undefined };
const ADS = [
  "Studio apartment at 12 Mill Rd. Rent: 975. Laundry and parking. Call 617-555-0101.",
  "Two bedroom apartment at 7 Quay St, $1,400 a month. 1 bath, no pets. Call 617-555-0102.",
  "3 bedroom house for rent, $2,100. Big kitchen. Ask at our office at 9 Dock St or call 617-555-0103.",
];
const HIVES = `Hive [-> object];
Hive [1] is kept by Keeper [1:*];
Hive [0:1] stands at Address [1:*];
Hive [0:1] has Phone [1:*];
lexicon { Names case sensitive; filename "keepers.dict"; };
Keeper matches [20] constant { extract Names; }; end;`;

const columnsOf = (features, ...keys) => features.map(({ properties }) => keys.map((key) => properties[key])).sort();

test("a source with an ontology is crawled, typed and pinned, and skips a page about something else", async () => {
  const pages = {
    "/1": `<p>The choir sings on Sunday. Tickets are $200 at 3 Kent Ave.</p><a href="/2">Next</a>`,
    "/2": ADS.join("<hr>"),
  };
  const site = await service.site(({ path }) => pages[path]);
  const source = await service.source(site, { ...BY_ONTOLOGY, ontology: "rental-ad" });
  const { status, report } = await source.crawl();
  expect([status, report.warnings]).toEqual(["published", [expect.stringMatching(/\/1 was skipped.* rental-ad/)]]);
  const features = await source.features();
  expect(columnsOf(features, "bedrooms_value", "bedrooms", "rent_value", "locatedAt", "geo_status")).toEqual([
    [0, ["Studio"], 975, "12 Mill Rd", "matched"],
    [2, ["Two"], 1400, "7 Quay St", "matched"],
    [3, ["3"], 2100, null, "unmatched"],
  ]);
  expect(features[0].properties).not.toHaveProperty("typed");

  await source.change({ minSuitability: 0 });
  expect((await source.crawl()).report.figures.records).toBe(4);
});

test("one's own ontology is stored with its lexicon, and what it rejects is counted by reason", async () => {
  const hives = [
    "Ada, 1 Mill Rd",
    "Nobody, 2 Mill Rd",
    "Somebody, 3 Mill Rd",
    "Bo, 4 Mill Rd",
    "Cy, 5 Mill Rd",
    "Ada, 6 Mill Rd",
  ];
  const site = await service.site(() => hives.map((hive, n) => `${hive}. Call 617-555-010${n}.`).join("<hr>"));
  const folder = folderWith({
    "hives.yaml": `name: hives\nstart: ${site.url}/1\nontology: hive.ontology\ndelayMs: 0`,
    "hive.ontology": HIVES,
    "keepers.dict": "Ada\nBo\nCy",
  });
  const { settings, extraction } = readSourceFile(join(folder, "hives.yaml"));
  rmSync(join(folder, "keepers.dict"));
  const { report } = await (await service.source(site, { ...BY_ONTOLOGY, ...settings, ...extraction })).crawl();
  expect(report).toMatchObject({
    figures: { records: 4, matched: 4 },
    rejected: [{ reason: "no Keeper", count: 2 }],
    warnings: ["2 records were rejected: no Keeper."],
  });
});

test("a wrapper's free text is handed to an ontology, and the wrapper's own values stand", async () => {
  const notes = ["2 bed, $1,100 a month. Near 80 Kent Ave. Call 617-555-0199.", "Ask us"];
  const site = await service.site(() => listPage(shops(2).map((shop, n) => ({ ...shop, note: notes[n] }))));
  const source = await service.source(site, { address: undefined, ontology: "rental-ad", text: "note" });
  await source.crawl();
  expect(columnsOf(await source.features(), "name", "rent", "bedrooms", "phone", "geo_address")).toEqual([
    ["Shop 0", ["$1,100"], ["2"], "617-555-1000", expect.stringMatching(/^1 Mill/)],
    ["Shop 1", null, null, "617-555-1001", expect.stringMatching(/^2 Alder/)],
  ]);
});

test.each([
  [{}, /"wrapper" is missing.*"ontology"/],
  [{ ontology: "rentals" }, /no ontology "rentals". The built-in ones are business, car-ad/],
  [{ ontology: "wrappers/ontologies/event.ontology" }, /no ontology/],
  [{ ontology: { main: "a.ontology", files: { "a.ontology": "A [-> object]\nB" } } }, /a.ontology.*2/],
  [{ ontology: "event", key: "prices" }, /"key" names "prices"/],
  [{ ontology: "event", text: "note" }, /needs both/],
  [{ ontology: "event", wrapper: WRAPPER }, /"text" must name.*name, address/],
  [{ ontology: "event", wrapper: WRAPPER, text: "notes" }, /"text" names "notes"/],
  [{ wrapper: WRAPPER, minSuitability: 0 }, /"minSuitability" is for/],
])("a source that is wrong is refused: %#", (keys, message) => {
  expect(() => parseSource({ name: "a", start: "http://127.0.0.1/", ...keys }, "The source")).toThrow(message);
});
