import { expect, test } from "vitest";
import { Page } from "../../server/page/page.ts";
import { builtIn } from "./support.ts";

const CASES = [
  ["ZBA-25-01", "Oxbow Holdings LLC", "12 Alder Street", "a variance to build a rear addition"],
  ["ZBA-25-02", "Tern Bakery", "344 Mill Road", "a special permit for outdoor seats"],
  ["ZBA-25-03", "Kestrel Homes", "7 Quay Lane", "relief from the side setback"],
  ["ZBA-25-04", "Northby Rowing Club", "90 Dock Street", "leave to add a boat shed"],
];
const HEAD = `<p>Town of Northby<br>1 Main Street, Northby, MA 01060</p><p>Posted April 22, 2025</p>
  <h1>Zoning Board of Appeals</h1><h2>Agenda</h2><p>Tuesday, May 6, 2025, 7:00 p.m.</p>`;
const BEFORE =
  "<p>I. Call to order</p><p>II. Approval of the minutes of the April 1, 2025 meeting</p><p>III. Hearings</p>";
const AFTER = "<p>IV. Next meeting: June 3, 2025</p><p>V. Adjourn</p><p>Planning Office<br>5 Court Street</p>";
const each = (item, cases = CASES) => cases.map((one, n) => item(...one, n + 1)).join("\n");

const LAYOUTS = {
  "a list": (cases) =>
    `<ol>${each((no, who, at, what) => `<li>Case ${no}: ${who} requests ${what} at ${at}.</li>`, cases)}</ol>`,
  "numbered paragraphs": (cases) =>
    each((no, who, at, what, n) => `<p>${n}. ${no} – ${at}</p><p>Application of ${who} for ${what}.</p>`, cases),
  "plain paragraphs": (cases) =>
    each(
      (no, who, at, what) => `<p>Case No. ${no}. Petition of ${who} for ${what} on the property at ${at}.</p>`,
      cases,
    ),
  "lines of one paragraph": (cases) =>
    `<p>${each((no, who, at, what, n) => `7:${n}0 PM ${no} ${at}: ${who} seeks ${what}.<br>`, cases)}</p>`,
  headings: (cases) =>
    each(
      (no, who, at, what) => `<h3>${at} (${no})</h3><p>${who}, applicant, for ${what}.</p><p>Staff report</p>`,
      cases,
    ),
  labels: (cases) =>
    each(
      (no, who, at, what) =>
        `<p>Case: ${no}</p><p>Applicant: ${who}<br>20 Perry Avenue, Southby</p><p>Location: ${at}</p><p>Request: ${what}</p>`,
      cases,
    ),
  "a table of labels for each": (cases) =>
    each(
      (no, who, at) =>
        `<table><tr><td>Applicant</td><td>${who}</td></tr><tr><td>Address</td><td>${at}</td></tr><tr><td>Case #</td><td>${no}</td></tr></table>`,
      cases,
    ),
  "a table": (cases) =>
    `<table><tr><th>Case</th><th>Applicant</th><th>Address</th><th>Request</th></tr>${each(
      (...cells) =>
        `<tr>${cells
          .slice(0, 4)
          .map((cell) => `<td>${cell}</td>`)
          .join("")}</tr>`,
      cases,
    )}</table>`,
  "items with attachments": (cases) =>
    each(
      (no, who, at, what, n) =>
        `<p>${n}. ${no}; application for ${what} at ${at}.</p><p>Applicant: ${who}</p><p>Owner: Heron Trust</p><p>Att A - ${at} - applicant's letter</p>`,
      cases,
    ),
  "items with steps of their own": (cases) =>
    `<ol>${each(
      (no, who, at, what) =>
        `<li>${at}, Case #${no}, continued from the March 4, 2025 hearing. ${who} is seeking ${what}.<ol><li>Letter from 99 Elm Street</li><li>Vote</li></ol></li>`,
      cases,
    )}</ol>`,
};
const read = (html) => builtIn("public-notice").extract(new Page("agenda", html));
const factsOf = ({ records }) =>
  records.map(({ caseNumber, applicant, locatedAt, meetingDate }) => [caseNumber, applicant, locatedAt, meetingDate]);
const expected = (cases, date = "May 6, 2025") => cases.map((one) => [...one.slice(0, 3), date]);

test.each(Object.entries(LAYOUTS))("an agenda set as %s gives its cases", (_, layout) => {
  const found = read(HEAD + BEFORE + layout(CASES) + AFTER);
  expect(factsOf(found)).toEqual(expected(CASES));
  expect(found.suits).toBe(true);
  expect(found.records[0].body).toBe("Zoning Board of Appeals");
});

test("sections may be set in different ways", () => {
  const [old, fresh] = [LAYOUTS["a list"](CASES.slice(0, 2)), LAYOUTS.labels(CASES.slice(2))];
  expect(factsOf(read(`${HEAD}<h3>Continued</h3>${old}<h3>New</h3>${fresh}${AFTER}`))).toEqual(expected(CASES));
});

test("each meeting on a page gives its own date", () => {
  const [may, june] = [CASES.slice(0, 2), CASES.slice(2)];
  const html = `<h1>Zoning Board agendas and docket</h1><h2>May 6, 2025</h2>${LAYOUTS["a list"](may)}<h2>June 3, 2025</h2>${LAYOUTS["a list"](june)}`;
  expect(factsOf(read(html))).toEqual([...expected(may), ...expected(june, "June 3, 2025")]);
});

test("items that are little more than addresses are pinned, and the letterhead and footer are not", () => {
  const items = each((_, __, at, what, n) => `<p>${n}) ${at} – ${what}</p>`);
  const { records } = read(HEAD + BEFORE + items + AFTER);
  expect(records.map(({ locatedAt }) => locatedAt)).toEqual(CASES.map((one) => one[2]));
});

test.each([
  ["12 Alder Street – Oxbow Holdings LLC – Variance", "12 Alder Street", "Oxbow Holdings LLC"],
  ["12 Alder Street, Jane Doe, for a porch", "12 Alder Street", "Jane Doe"],
  ["12 Alder Street - Special Permit", "12 Alder Street", undefined],
  ["12 Alder Street, Southby, for a porch", "12 Alder Street, Southby", undefined],
  ["12 Alder Street, Carol Stream, IL 60188", "12 Alder Street, Carol Stream, IL 60188", undefined],
])("what follows the site is its town only if it is nothing else: %s", (item, locatedAt, applicant) => {
  const [first] = read(`${HEAD}<ol><li>${item}</li><li>7 Quay Lane</li></ol>`).records;
  expect([first.locatedAt, first.applicant]).toEqual([locatedAt, applicant]);
});

test("an agenda with one case gives it, and one with none gives no pin", () => {
  expect(factsOf(read(HEAD + BEFORE + LAYOUTS["a list"](CASES.slice(0, 1)) + AFTER))).toEqual(
    expected(CASES.slice(0, 1)),
  );
  expect(read(HEAD + BEFORE + AFTER).records.filter(({ locatedAt }) => locatedAt)).toEqual([]);
});

test("a row is marked where it stands, not from its table's headings on", () => {
  const page = new Page("agenda", HEAD + LAYOUTS["a table"](CASES));
  const [, second] = builtIn("public-notice").highlight(page);
  expect(page.visible.text.slice(second.start, second.end).split("\n")).toEqual(CASES[1]);
  expect(second.values.map(({ start, end }) => page.visible.text.slice(start, end))).toEqual(
    second.values.map(({ text }) => text),
  );
});

test.each([
  ["the properties at 16 Alder St and 344 Broadway", "16 Alder St and 344 Broadway"],
  ["the premises at 16 Alder St, 7 Quay Lane, and 90 Dock Street", "16 Alder St and 7 Quay Lane and 90 Dock Street"],
  ["the property at 16 Alder St, which abuts the lot at 18 Alder St", "16 Alder St"],
  ["the closure of Mill Road from Alder Street to Quay Lane", "Mill Road from Alder Street to Quay Lane"],
  ["the land shown as Map 13, Lot 23", "Map 13, Lot 23"],
])("a notice about %s is located at all of it", (subject, locatedAt) => {
  const text = `Notice is given of a hearing in Town Hall, 1 Main Street, on ${subject}.`;
  expect(builtIn("public-notice").extract(new Page("notice", text, "text")).records[0].locatedAt).toBe(locatedAt);
});
