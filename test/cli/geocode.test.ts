import { describe, expect, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";

const cwd = folderWith({
  "doors.csv": "lon,lat,number,street\n-71.1,42.3,12,N Mill Rd\n-71.09,42.3,4,Elm St\n",
  "shops.csv":
    'Shops of Northby\n\nname;Address\n=1+1;12 North Mill Road\nBar;"4 Elm St, Southby"\nVan;\nStall;Elm St\nOdd;4;Elm St\n',
  "parts.csv": "No,Dir,Street,City\n12,N,Mill Rd,Northby\n4,,Elm St,Southby\n",
  "latin.csv": Buffer.from("name,address\nCaf\xe9s,4 Elm St\n", "latin1"),
  "aliases.yaml": "aliases:\n  streets:\n    Route 9: Elm Street\n",
  "wrong.yaml": "aliases:\n  streets:\n    Route 9: Oak Street\n",
  "notice.html": "<h1>Fair</h1><p>At 4 Elm&nbsp;St, Northby</p>",
});
const TOWN = ["--town", "Northby", "--country", "us", "--reference", "doors.csv"];
const run = (...args) => runCli(args, { cwd });
const linesOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("geocode", () => {
  test("keeps every row and column, keeps text as text, and ends with a count", async () => {
    const { code, stdout, stderr } = await run("geocode", "shops.csv", ...TOWN);
    expect([code, ...stdout.trim().split("\n")]).toEqual([
      0,
      "name,Address,geo_status,geo_precision,geo_lon,geo_lat,geo_score,geo_address,geo_reason,geo_place_id",
      "'=1+1,12 North Mill Road,matched,door,-71.1,42.3,1,12 N Mill Rd,door,northby:north-mill-road:12",
      'Bar,"4 Elm St, Southby",unmatched,,,,0,,outside-town,',
      "Van,,unmatched,,,,0,,no-address,",
      "Stall,Elm St,approximate,street,,,0.68,Elm St,no-number,",
      'Odd,"4,Elm St",unmatched,,,,0,,broken-row,',
    ]);
    expect(stderr).toMatch(/5 rows, 1 with a pin[\s\S]*1 +unmatched +outside-town/);
  });

  test.each([[[]], [["--column", "no,dir,street", "--column", "City"]]])(
    "joins an address in several columns: %j",
    async (flags) => {
      const { stdout } = await run("geocode", "parts.csv", "--format", "jsonl", ...flags, ...TOWN);
      expect(linesOf(stdout)).toMatchObject([
        {
          input: { No: "12", Dir: "N", Street: "Mill Rd", City: "Northby" },
          status: "matched",
          lon: -71.1,
          lat: 42.3,
          score: 1,
        },
        { status: "unmatched", reason: "outside-town", lon: null },
      ]);
    },
  );

  test("gives only matches a geometry", async () => {
    const { features } = JSON.parse((await run("geocode", "shops.csv", "--format", "geojson", ...TOWN)).stdout);
    expect(features.map(({ geometry }) => geometry?.coordinates)).toEqual([[-71.1, 42.3], ...Array(4)]);
    expect(features[0].properties.name).toBe("=1+1");
  });

  test("explains a result", async () => {
    const { stdout } = await run("geocode", "--explain", "4 Rte 9", "--mapping", "aliases.yaml", ...TOWN);
    expect(stdout).toMatch(
      /^matched \(door\).*\n {2}4 Elm St \(door\).*\n +-0\.01 +the street's name is taken for Elm St/,
    );
  });

  test.each([
    [["shops.csv", "--column", "where"], 'shops.csv has no column "where". Its columns are: name, Address.'],
    [["missing.csv"], "Cannot read missing.csv: there is no such file"],
    [["latin.csv"], "latin.csv is not UTF-8 text (row 2)"],
    [["shops.csv", "--mapping", "wrong.yaml"], `stands for "Oak Street", which the town's files lack`],
    [["shops.csv", "--parser", "libpostal"], "npm install node-postal"],
    [[], "Name a table"],
  ])("%j is refused", async (args, message) => {
    expect(await run("geocode", ...args, ...TOWN)).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

test("parse gives a line for each line", async () => {
  const { stdout } = await runCli(["parse", "--country", "US"], {
    stdin: `12 Mill Rd #4\r\n\r\nPO Box 9\n${"1 ".repeat(300)}`,
  });
  expect(linesOf(stdout)).toEqual([
    { houseNumber: "12", street: "Mill Rd", unit: "#4" },
    {},
    { poBox: "PO Box 9" },
    { reason: "too-long" },
  ]);
});

test("geoparse gives offsets into a page's visible text, and pins with a reference", async () => {
  expect(linesOf((await run("geoparse", "notice.html", ...TOWN)).stdout)).toMatchObject([
    {
      page: "notice.html",
      mentions: [{ type: "address", text: "4 Elm St", start: 8, end: 16, status: "matched", lon: -71.09 }],
    },
  ]);
});
