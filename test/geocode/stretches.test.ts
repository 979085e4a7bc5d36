import { describe, expect, test } from "vitest";
import { Decisions } from "../../server/geocode/decisions.ts";
import { geocode } from "../../server/geocode/geocode.ts";
import { locateRecord } from "../../server/geocode/locate-record.ts";
import { chooseAddressColumns } from "../../server/ingest/kinds/table/address-columns.ts";
import { door, limit, line, place, ranges, townOf, verdict } from "./grid.ts";
import { at } from "./metres.ts";

/** A street through points written as `x,y x,y`. */
const road = (name, points, more) =>
  line(
    name,
    points.split(" ").map((point) => point.split(",").map(Number)),
    more,
  );
const across = (name, x) => road(name, `${x},-300 ${x},300`);
const CROSS = [across("Prospect St", 0), across("Elm St", 200), across("Inman St", 400), across("3rd St", 600)];
const BROADWAY = [0, 1, 2, 3].map((block) =>
  road(
    "Broadway",
    `${block * 200},0 ${block * 200 + 200},0`,
    ranges(...[101, 199, 100, 198].map((number) => `${number + block * 100}`)),
  ),
);
const GRID = [...CROSS, ...BROADWAY, road("3rd Ave", "0,900 600,900"), place("Riverside Park", 500, 30)];

/** The corners of each line, in metres, or else the verdict. */
function course(geocoding) {
  if (geocoding.shape?.kind !== "stretch") return verdict(geocoding);
  const [[x0, y0], [x1, y1]] = [at(0, 0), at(1, 1)];
  const { type, coordinates } = geocoding.shape.geometry;
  const drawn = (line) => {
    const points = line.map(([lon, lat]) => [
      Math.round((lon - x0) / (x1 - x0)) + 0,
      Math.round((lat - y0) / (y1 - y0)) + 0,
    ]);
    return points.filter(([, y], n) => y !== points[n - 1]?.[1] || y !== points[n + 1]?.[1]).join(" ");
  };
  return (type === "LineString" ? [coordinates] : coordinates).map(drawn).join(" + ");
}

function courses(things, rows, town = {}) {
  test.each(rows)("%j is %s", (text, expected) => expect(course(geocode(townOf(things, town), text))).toBe(expected));
}

describe("wordings", () => {
  courses(GRID, [
    ...[
      "Broadway from Prospect St to Inman St",
      "broadway from prospect to inman",
      "Broadway between Prospect St and Inman St",
      "Broadway, between Prospect and Inman Streets, Northby, MA",
      "BROADWAY BTWN PROSPECT & INMAN",
      "Broadway b/w Prospect St & Inman St",
      "Broadway: Prospect St to Inman St",
      "Broadway (Prospect St to Inman St)",
      "Broadway (Prospect St - Inman St)",
      "Broadway (from Prospect St. to Inman St.)",
      "Broadway - Prospect St to Inman St",
      "Broadway, Prospect St to Inman St",
      "Broadway from Prospect St through Inman St - Repaving",
      "Broadway from its intersection with Prospect St to the corner of Inman St",
      "Broadway from Prospect St \\ Ghost Aly to Inman St (100 - 299)",
      "Between Prospect St and Inman St on Broadway",
      "Brodway from Prospect St to Inman St",
      "Broadway from Prospct St to Inmen St",
      "100-299 Broadway",
      "100-300 Broadway",
      "100 to 300 Broadway",
      "between 100 and 300 Broadway",
      "100-200 blocks of Broadway",
      "Broadway from No. 100 to No. 299",
    ].map((text) => [text, "0,0 400,0"]),
    ["Broadway: Nowhere Rd to Elm St (100 - 199)", "0,0 200,0"],
    ["Broadway: Nowhere Rd to Elm St", "approximate: unknown-end"],
    ["Broadway from Inman to Elm", "400,0 200,0"],
    ["Broadway from Elm to 3rd", "200,0 600,0"],
    ["Broadway from Elm St to Riverside Park", "200,0 500,0"],
    ["Broadway from 3rd St to the dead end", "600,0 800,0"],
    ["Broadway from Prospect St to Elm St and from Inman St to 3rd St", "0,0 200,0 + 400,0 600,0"],
    ["Broadway from Prospect to Elm; Broadway from Inman to 3rd", "0,0 200,0 + 400,0 600,0"],
    ["Broadway from Prospect St to Nowhere Rd", "approximate: unknown-end"],
    ["Broadway from Prospect St to 3rd Ave", "approximate: unknown-end"],
    ["Broadway from Prospect St to Inman Hill Road", "approximate: unknown-end"],
    ["Broadway from Elm St to Elm St", "approximate: unknown-end"],
    ["Broadway from Prospect St to Inman St, Southby", "unmatched: outside-town"],
    ["120 Broadway between Prospect St and Elm St", "120 Broadway"],
    ["120-124 Broadway", "120 Broadway"],
    ["121-189 Broadway", "121 Broadway"],
    ["Broadway from 7 to 9", "unmatched: unknown-street"],
  ]);
  courses([...GRID, limit(-100, -400, 700, 400)], [["Broadway from Inman St to the Southby town line", "400,0 700,0"]]);
  courses([...GRID, door("100-300", "Broadway", 90, 20)], [["100-300 Broadway", "100-300 Broadway"]]);
  courses(GRID, [["101-300 Broadway", "300 Broadway"]], { country: "CA" });
});

describe("Portuguese", () => {
  const BAHIA = [
    road("Rua da Bahia", "0,0 400,0", ranges("101", "499", "100", "498")),
    across("Avenida Afonso Pena", 0),
    across("Rua dos Tupis", 400),
  ];
  courses(
    BAHIA,
    [
      "Rua da Bahia entre Avenida Afonso Pena e Rua dos Tupis",
      "Rua da Bahia, entre a Av. Afonso Pena e a Rua dos Tupis",
      "Rua da Bahia, no trecho compreendido entre as ruas Afonso Pena e Tupis",
      "Rua da Bahia, da Avenida Afonso Pena até a Rua dos Tupis",
      "R. da Bahia de Afonso Pena a Tupis",
      "Rua da Bahia desde a Avenida Afonso Pena à Rua dos Tupis",
      "Rua da Bahia, do nº 100 ao 498",
      "Rua da Bahia, entre os números 100 e 498",
      "Rua da Bahia, 100 a 498",
    ].map((text) => [text, "0,0 400,0"]),
    { country: "BR" },
  );
  courses(
    [...BAHIA, across("Rua Couto e Silva", 100), across("Rua Trinta e Seis", 300), across("Rua Trinta", 350)],
    [
      ["RUA DA BAHIA ENTRE RUA COUTO E SILVA E RUA TRINTA E SEIS", "100,0 300,0"],
      ["RUA DA BAHIA ENTRE RUA TRINTA E SEIS E RUA COUTO E SILVA", "300,0 100,0"],
    ],
    { country: "BR" },
  );
  test("in prose", () => {
    const text = "A Rua da Bahia ficará interditada entre a Avenida Afonso Pena e a Rua dos Tupis a partir de segunda.";
    expect(course(locateRecord(townOf(BAHIA, { country: "BR" }), { text }).geocoding)).toBe("0,0 400,0");
  });
});

describe("the lie of the street", () => {
  const TEXT = "Main St from Prospect St to Inman St";
  const main = (...lines) => lines.map((points) => road("Main St", points));
  test.each([
    ["one line that shares no node", main("-50,0 450,0"), "0,0 400,0"],
    ["parts that fall short of each other", main("8,0 150,0", "390,3 158,3"), "8,0 150,0 158,3 390,3"],
    [
      "a divided road",
      main("0,0 100,0", "100,0 110,8 290,8 300,0", "300,0 290,-9 110,-9 100,0", "300,0 400,0"),
      "0,0 100,0 110,8 290,8 300,0 400,0",
    ],
    ["a jog along a cross street", main("0,0 200,0", "200,70 400,70"), "0,0 200,0 200,70 400,70"],
    [
      "a bridge of another name",
      [...main("0,0 100,0", "300,0 400,0"), road("Mill Bridge", "100,0 300,0")],
      "0,0 400,0",
    ],
    ["a change of name", [...main("0,0 200,0"), road("High St", "200,0 500,0")], "0,0 400,0"],
    ["a change of direction", [road("W Main St", "0,0 200,0"), road("E Main St", "200,0 400,0")], "0,0 400,0"],
    ["a side street", [...main("0,0 200,0"), road("High St", "200,0 400,250")], "approximate: unknown-end"],
    ["a gap", main("0,0 150,0", "230,0 400,0"), "approximate: broken-stretch"],
    ["a missing block", main("0,0 200,0", "400,0 500,0"), "approximate: broken-stretch"],
    ["two ways round", main("0,0 200,150 400,0", "0,0 200,-170 400,0"), "ambiguous: several-routes"],
    [
      "a cross street that is met twice",
      [...main("0,0 900,0"), road("Inman St", "400,300 800,300 800,-50")],
      "ambiguous: several-routes",
    ],
    [
      "doors alone",
      [0, 100, 200, 300, 400].map((x) => door(`${x + 2}`, "Main St", x, 10)),
      "Main St (Prospect St - Inman St)",
    ],
  ])("%s", (_, things, expected) => expect(course(geocode(townOf([...CROSS, ...things]), TEXT))).toBe(expected));

  courses(
    [...CROSS, ...main("0,20 400,20", "400,-20 0,-20")],
    [
      [`${TEXT} -- NORTH --`, "0,20 400,20"],
      [`${TEXT}, south side`, "0,-20 400,-20"],
    ],
  );
  courses(
    [...CROSS, ...main("0,0 200,0"), road("High St", "200,0 400,250")],
    [["Main/High from Prospect to Inman", "0,0 200,0 400,250"]],
  );

  test("a route that a person chose keeps its line", () => {
    const town = townOf([...CROSS, ...main("0,0 200,150 400,0", "0,0 200,-170 400,0")]);
    const doubt = geocode(town, TEXT);
    const decisions = new Decisions(town, [
      { id: 1, address: TEXT, choice: { kind: "candidate", location: doubt.rivals[1] } },
    ]);
    expect(course(decisions.apply(TEXT, doubt))).toBe("0,0 200,-170 400,0");
  });
});

test.each([
  [{ text: "Crews will pave Broadway from Prospect St to Inman St from Monday to Friday." }, "0,0 400,0"],
  [
    { text: "From 7 to 5 daily, Broadway will be closed to traffic between Prospect St. and Inman St. Use a detour." },
    "0,0 400,0",
  ],
  [{ text: "NO PARKING ON BROADWAY BETWEEN PROSPECT AND INMAN ON MAY 5" }, "0,0 400,0"],
  [{ text: "The water is off at 100-300 Broadway today." }, "0,0 400,0"],
  [{ text: "Broadway is closed from Prospect St to Elm St, and from Inman St to 3rd St." }, "0,0 200,0 + 400,0 600,0"],
  [{ text: "Broadway is closed between Prospect St and Inman St in Southby." }, "unmatched: outside-town"],
  [{ text: "Unlike Broadway, Ghost Road is closed from Prospect St to Inman St." }, "unmatched: no-address"],
  [{ text: "Broadway is closed from Monday to Friday." }, "unmatched: no-address"],
  [{ work: "Paving", street: "Broadway", from: "Prospect St", to: "Inman St" }, "0,0 400,0"],
])("the record %j is %s", (record, expected) =>
  expect(course(locateRecord(townOf(GRID), record).geocoding)).toBe(expected),
);

test.each([
  [{ Id: "7", On: "Broadway", From: "Elm", To: "Inman" }, "Broadway from Elm to Inman"],
  [
    { STREET: "MAIN", ST_TYPE: "ST", FROM_ST: "ELM ST", TO_ST: "3RD ST", City: "Northby" },
    "MAIN ST from ELM ST to 3RD ST, Northby",
  ],
  [
    { "Street Name": "Main St", From: "2027-03-01", To: "2027-03-09", "From Street": "Elm St", "To Street": "Oak St" },
    "Main St from Elm St to Oak St",
  ],
  [{ Street: "Main St", Limits: "Elm St - Oak St" }, "Main St: Elm St - Oak St"],
  [{ Location: "Main St", From: "3/1/2027", To: "3/9/2027" }, "Main St"],
  [{ Address: "12 Main St", Street: "Main St", From: "Elm St", To: "Oak St" }, "12 Main St"],
  [{ Use: "Barn", Map: "13", Lot: "23" }, "Parcel 13-23"],
  [{ "Parcel ID": "0130023", "Owner Address": "9 Far Rd" }, "Parcel 0130023"],
])("the row %j is read as %s", (row, expected) => {
  const table = { name: "works.csv", columns: Object.keys(row), sample: [row] };
  expect(chooseAddressColumns(table, [], "US").addressOf(row)).toBe(expected);
});
