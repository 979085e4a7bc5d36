import { read, utils } from "@e965/xlsx";
import { expect, test } from "vitest";
import { readDocument } from "../../server/document/read-document.ts";
import { ABUTTER_FILES } from "../../server/formats/abutters/abutter-files.ts";
import { addresseesOf } from "../../server/model/town/abutter-notice.ts";

const owner = (name, ...mailingAddress) => ({ name, mailingAddress, columns: { OWNER: name } });
const lot = (parcel, ...owners) => ({ parcel, metres: 30.5, address: "", owners });
const listOf = (...abutters) => ({
  subject: { label: "2 Mill Rd", parcels: ["1-1"] },
  ...{ within: "300 ft", date: "2027-03-02", parcelFiles: ["lots.shp"], ownerFiles: ["roll.csv"], warnings: [] },
  abutters,
  dropped: [{ parcel: "9-9" }],
  withoutOwner: abutters.flatMap(({ parcel, owners }) => (owners.length ? [] : parcel)),
  withoutAddress: [],
});

async function wordsOfLabels(list, sheet) {
  const { content, note } = await ABUTTER_FILES.pdf.write(list, sheet);
  const { sheets } = await readDocument("labels.pdf", content);
  return { note, pages: sheets.map(({ words }) => words) };
}

test("one letter goes to each owner at each address, however it is typed", () => {
  const list = listOf(
    lot("1-2", owner("J. Roe", "9 Far Rd.", "Northby")),
    lot("1-3", owner("J ROE", "9 FAR RD", "NORTHBY"), owner("J Roe", "4 Quay St", "Northby"), owner("No Address")),
  );
  expect(addresseesOf(list).map(({ parcels }) => parcels)).toEqual([["1-2", "1-3"], ["1-3"]]);
});

// Avery's own measures, in points.
test.each([
  ["5160", { columns: 3, rows: 10, left: 13.5, top: 36, width: 189, height: 72, pitch: 198 }],
  ["L7160", { columns: 3, rows: 7, left: 20.5, top: 42.9, width: 180, height: 108, pitch: 187.2 }],
])("on Avery %s, each address lies whole within a label of its own", async (sheet, stock) => {
  const { columns, rows, left, top, width, height, pitch } = stock;
  const names = Array.from({ length: columns * rows + 1 }, (_, n) => `Nguyễn${n}${" Trustees".repeat(n % 12)}`);
  const list = listOf(...names.map((name, n) => lot(`2-${n}`, owner(name, "c/o Łukasz", "9 Far Rd", "Northby"))));
  const { pages } = await wordsOfLabels(list, sheet);
  const labels = names.map((_, n) => {
    const [x, y] = [left + (n % columns) * pitch, top + (Math.floor(n / columns) % rows) * height];
    const isInside = (word) => word.left > x && word.top > y && word.right < x + width && word.bottom < y + height;
    return pages[Math.floor(n / (columns * rows))]
      .filter(isInside)
      .map(({ text }) => text)
      .sort();
  });
  expect(labels).toEqual(names.map((name) => `${name} c/o Łukasz 9 Far Rd Northby`.split(" ").sort()));
  expect(pages).toHaveLength(3);
});

test("the last page states what the labels were made from, and who has none", async () => {
  const list = listOf(
    lot("1-2", owner("王伟", "9 Far Rd")),
    lot("1-3"),
    lot("1-4", owner("Trust ".repeat(200), "9 Far Rd")),
  );
  const { pages, note } = await wordsOfLabels(list, "5160");
  expect(pages.map((words) => words.map(({ text }) => text).join(" "))).toEqual([
    expect.stringMatching(/300 ft.*2027-03-02.*lots\.shp.*it: 9-9 No owner on file: 1-3.*owner of 1-2.*owner of 1-4/),
  ]);
  expect(note).toContain("cannot hold: 2");
});

test("the workbook has the list, the letters and the statement, and no formula", async () => {
  const list = listOf(lot("1-2", owner("=1+1", "9 Far Rd", "Northby")), lot("1-3"));
  const { Sheets } = read((await ABUTTER_FILES.xlsx.write(list)).content);
  const rowsOf = (name) => utils.sheet_to_json(Sheets[name], { header: 1 });
  expect(utils.sheet_to_json(Sheets.Abutters)).toMatchObject([
    { parcel: "1-2", feet: 100, owner: "=1+1", mailing_address: "9 Far Rd, Northby" },
    { parcel: "1-3", note: "No owner on file" },
  ]);
  expect(Object.values(Sheets.Abutters).filter((cell) => cell.f)).toEqual([]);
  expect(rowsOf("Letters")[1]).toEqual(["=1+1", "9 Far Rd", "Northby", "1-2"]);
  expect(Object.fromEntries(rowsOf("About"))).toMatchObject({
    Date: "2027-03-02",
    "Parcel file": "lots.shp",
    "No owner on file": "1-3",
  });
});
