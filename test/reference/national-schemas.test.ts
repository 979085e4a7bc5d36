import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { buildGazetteer } from "../../server/geocode/index/gazetteer.ts";
import { readReference } from "../../server/reference/read-reference.ts";
import { verdict } from "../geocode/grid.ts";
import { folderWith } from "../support/folder.ts";

async function read(name, content, country = "US") {
  const town = { name: "Northby", country };
  const layers = await readReference([join(folderWith({ [name]: content }), name)], { town });
  const gazetteer = buildGazetteer({ town, layers });
  return {
    ...layers[0],
    addresses: layers[0].entries.map(({ attributes: { number, street } }) => `${number} ${street}`),
    answer: (text) => verdict(geocode(gazetteer, text)),
  };
}

/** Each row is a kilometre from the last. */
const points = (header, ...rows) =>
  [`${header},Longitude,Latitude`, ...rows.map((row, at) => `${row},${-71.1 + at / 80},42.3`)].join("\n");
const lines = (header, ...rows) =>
  [`${header},WKT`, ...rows.map((row, at) => `${row},"LINESTRING (-71.1 42.3${at}, -71.098 42.3${at})"`)].join("\n");

describe("doors", () => {
  const PARTS =
    "AddNum_Pre,Add_Number,AddNum_Suf,St_PreMod,St_PreDir,St_PreTyp,St_PreSep,St_Name,St_PosTyp,St_PosDir,St_PosMod";
  const DOORS = [
    [",40,,Old,,,,Mill,Road,,", "40", "Old Mill Road"],
    [",256,,,,County Road,,12,,,", "256", "County Road 12"],
    [",7,,,,,,Mill,Road,,Extension", "7", "Mill Road Extension"],
    [",18,1/2,,North,,,Dock,Street,,", "18 1/2", "North Dock Street"],
    ["W180N,8085,,,,,,Town Hall,Road,,", "W180N8085", "Town Hall Road"],
    [",5,A,,,Avenue,of the,Pines,,West,", "5A", "Avenue of the Pines West"],
    ["194-,3,,,,,,Cedar,Avenue,,", "194-03", "Cedar Avenue"],
  ];

  test.each([
    ["NENA", PARTS, ([parts]) => parts],
    [
      "NENA with legacy names",
      `${PARTS},LSt_Name,LSt_Type`,
      ([parts, , street]) => `${parts},${street.toUpperCase()},RD`,
    ],
    ["NAD", `${PARTS},AddNo_Full,StNam_Full`, (door) => door.join(",")],
    ["Esri", "PREADDRNUM,ADDRNUM,ADDRNUMSUF,FULLNAME", ([parts, , street]) => `${parts.split(",", 3)},${street}`],
  ])("%s: every part of a number and of a name is read", async (_, header, rowOf) => {
    const { role, addresses, answer, warnings } = await read("a.csv", points(header, ...DOORS.map(rowOf)));
    expect([role, addresses, warnings]).toEqual(["doors", DOORS.map(([, ...door]) => door.join(" ")), undefined]);
    expect(["40 Old Mill Rd", "256 County Road 12", "7 Mill Rd Ext"].map(answer)).toEqual(addresses.slice(0, 3));
    expect(answer("40 Mill Rd")).toMatch(/^(unmatched|approximate)/);
  });

  test("a municipality and a postal town are both the door's", async () => {
    const header = "Add_Number,St_Name,St_PosTyp,Inc_Muni,Post_Comm,Post_Code";
    const { entries, answer } = await read(
      "a.csv",
      points(header, "9,Larch,Trail,Northby,Lakeside,02130", "4,Elm,Street,Unincorporated,Northby,02130"),
    );
    expect(entries.map(({ attributes }) => attributes.town)).toEqual(["Northby", undefined]);
    expect(["9 Larch Trl, Lakeside", "9 Larch Trl, Northby", "4 Elm St, Northby"].map(answer)).toEqual([
      "9 Larch Trail",
      "9 Larch Trail",
      "4 Elm Street",
    ]);
  });

  test.each([
    ["STATUS", "Current", "Retired"],
    ["Lifecycle", "Proposed", "RETIRED"],
    ["ACTIVE", "Y", "N"],
    ["LOGICAL_STATUS", "1", "8"],
    ["Expire", "1899-12-30", "2019-05-01T00:00:00Z"],
    ["VALIDTODATE", "12/31/2999", "31/05/2019"],
  ])("%s: %s is in use, and %s is not", async (column, current, retired) => {
    const { addresses, rejected } = await read(
      "a.csv",
      points(`ADDRNUM,FULLNAME,${column}`, `1,Elm St,${current}`, `8,Oak St,${retired}`),
    );
    expect([addresses, rejected]).toEqual([["1 Elm St"], [{ reason: "retired", count: 1, example: "row 3" }]]);
  });

  test("a number column may group thousands, or list a lot's numbers", async () => {
    const { addresses, answer } = await read(
      "a.csv",
      points("number,street", '"1,210",Main St', "12;14,Elm St", "9,Oak St"),
    );
    expect([addresses.slice(1, 3), answer("1210 Main St")]).toEqual([["12 Elm St", "14 Elm St"], "1,210 Main St"]);
  });

  test("AddressBase, on the national grid", async () => {
    const { addresses, entries } = await read(
      "a.csv",
      `UPRN,STATE,SUB_BUILDING_NAME,BUILDING_NAME,BUILDING_NUMBER,DEPENDENT_THOROUGHFARE,THOROUGHFARE,POST_TOWN,POSTCODE,POSTCODE_TYPE,X_COORDINATE,Y_COORDINATE
       101,2,FLAT 1,,12,,HIGH STREET,NORTHBY,NB1 2AB,S,430000,290000
       102,1,,14A,,,HIGH STREET,NORTHBY,NB1 2AB,S,430010,290000
       103,2,,,1,SEASTONE COURT,STATION ROAD,NORTHBY,NB1 3AB,S,430500,290000
       104,2,,,1,,STATION ROAD,NORTHBY,NB1 3AD,S,430900,290000`,
      "GB",
    );
    expect(addresses).toEqual(["12 HIGH STREET", "14A HIGH STREET", "1 SEASTONE COURT", "1 STATION ROAD"]);
    expect(entries[0].attributes).toMatchObject({ unit: "FLAT 1", town: "NORTHBY", postcode: "NB1 2AB", id: "101" });
    expect(entries[0].geometry.coordinates.map((degrees) => degrees.toFixed(2))).toEqual(["-1.56", "52.51"]);
  });

  test("a filled column that looks like part of the address, and is not read, is named", async () => {
    const { warnings } = await read(
      "a.csv",
      points("NUM,STREET,ST_QUALIFIER,ST_TYPE,OWNER_SUFFIX", "40,Mill Rd,Old,Road,Jr", "7,Elm St,,Street,"),
    );
    expect(warnings).toEqual([
      expect.stringMatching(/^The column ST_QUALIFIER looks like part of the address \("Old"\)/),
    ]);
  });
});

describe("centrelines", () => {
  test("TIGER's edges that are no roads are left out", async () => {
    const { rejected, answer } = await read(
      "a.csv",
      lines(
        "TLID,MTFCC,FULLNAME,LFROMADD,LTOADD,RFROMADD,RTOADD,ZIPL,ZIPR",
        "1,S1400,Mill Rd,1,99,2,98,02130,02130",
        "2,H3010,Mill Crk,,,,,,",
        "3,R1011,Boston and Maine RR,,,,,,",
      ),
    );
    expect(rejected).toEqual([{ reason: "not a street", count: 2, example: "row 3" }]);
    expect([answer("12 Mill Rd"), answer("Mill Creek")]).toEqual(["12 Mill Rd", expect.stringMatching(/^unmatched/)]);
  });

  test("NENA's ranges have their prefixes and their towns", async () => {
    const { answer } = await read(
      "a.csv",
      lines(
        "AdNumPre_L,AdNumPre_R,FromAddr_L,ToAddr_L,FromAddr_R,ToAddr_R,Parity_L,St_PreMod,St_Name,St_PosTyp,A3_L,A3_R",
        "N,N,101,199,100,198,O,Old,Mill,Road,Northby,Southby",
        ",,1,99,2,98,O,,Elm,Street,Northby,Northby",
      ),
    );
    expect(["N150 Old Mill Rd", "N151 Old Mill Rd", "150 Old Mill Rd"].map(answer)).toEqual([
      "N150 Old Mill Road, Southby",
      "N151 Old Mill Road, Northby",
      "approximate: unknown-number",
    ]);
  });
});

test("OpenStreetMap's houses take the name of their associatedStreet", async () => {
  const tag = (k, v) => `<tag k="${k}" v="${v}"/>`;
  const node = (id, x, y, tags = "") => `<node id="${id}" lon="-71.10${x}" lat="42.30${y}">${tags}</node>`;
  const way = (id, nodes, tags) => `<way id="${id}">${nodes.map((ref) => `<nd ref="${ref}"/>`).join("")}${tags}</way>`;
  const member = (type, ref, role) => `<member type="${type}" ref="${ref}" role="${role}"/>`;
  const relation = (id, members) =>
    `<relation id="${id}">${members.join("")}${tag("type", "associatedStreet")}</relation>`;
  const { addresses } = await read(
    "a.osm",
    `<?xml version="1.0"?><osm version="0.6">
      ${node(1, 1, 1, tag("addr:housenumber", "12"))}${node(2, 2, 1)}${node(3, 3, 1)}${node(4, 3, 2)}
      ${node(5, 1, 5)}${node(6, 9, 5)}${node(7, 5, 6, tag("addr:housenumber", "3"))}
      ${way(10, [2, 3, 4, 2], tag("building", "house") + tag("addr:housenumber", "14"))}
      ${way(11, [5, 6], tag("highway", "residential") + tag("name", "Elm St"))}
      ${relation(20, [member("node", 1, "house"), member("way", 10, "house"), tag("name", "Mill Rd")])}
      ${relation(21, [member("way", 11, "street"), member("node", 7, "house")])}</osm>`,
  );
  expect(addresses.sort()).toEqual(["12 Mill Rd", "14 Mill Rd", "3 Elm St"]);
});
