import { expect, test } from "vitest";
import { learnWithDoubts } from "../../server/wrapper/doubts.ts";
import { each, pageOf, SHOPS } from "./support.ts";

const OWNERS = ["Ana Silva", "Ben Rossi", "Eli Baker", "Dev Lee, Jr.", "Gus Cohen", "Hana Park", "Ivo Quist"];
const OWNED = SHOPS.map(({ name }, n) => ({ name, owner: OWNERS[n] }));
const line = ({ name, owner }) => `<div><h3>${name}</h3><p>${owner}, Licence ${name.length}</p></div>`;

function doubtsOn(pages, examples) {
  return learnWithDoubts(examples, pages).doubts.map(({ page, field, choices }) => ({
    page,
    field,
    choices: choices
      .map((values) => values.map(({ start, end }) => pages[page].visible.text.slice(start, end)).join())
      .sort(),
  }));
}

test("a record on which rules disagree is asked about, until it is an example", () => {
  const page = pageOf(each(OWNED, line));
  expect(doubtsOn([page], [{ page, records: OWNED.slice(0, 2) }])).toEqual([
    { page: 0, field: "owner", choices: ["Dev Lee", "Dev Lee, Jr."] },
  ]);
  expect(doubtsOn([page], [{ page, records: OWNED.slice(2, 4) }])).toEqual([]);
});

test("so is an open page of one record that was not taught", () => {
  const pages = OWNED.slice(0, 4).map((shop) => pageOf(line(shop)));
  const examples = pages.slice(0, 3).map((page, n) => ({ page, records: [OWNED[n]] }));
  expect(doubtsOn(pages, examples)).toEqual([{ page: 3, field: "owner", choices: ["Dev Lee", "Dev Lee, Jr."] }]);
});

test("nothing is asked about a regular list", () => {
  const page = pageOf(
    each(SHOPS, ({ name, address, phone }) => `<div><h3>${name}</h3><p>${address}</p><p>Tel: ${phone}</p></div>`),
  );
  expect(doubtsOn([page], [{ page, records: SHOPS.slice(0, 2) }])).toEqual([]);
});
