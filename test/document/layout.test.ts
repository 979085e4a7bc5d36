import { expect, test } from "vitest";
import { readAnyPage } from "../../server/document/read-document.ts";
import { pdfOf, textPdf } from "../support/pdf.ts";
import { docxOf, linesAt, outlineOf, paragraph, placedPdf } from "./support.ts";

const XS = [60, 120, 300];
const HEADER = ["*No.", "*Place", "*Address"];
const TH = "<table><tr><th>No.<th>Place<th>Address";
const ROWS = [
  ["101", "Town Hall", "1 Elm St"],
  ["102", "Mill School", "22 Mill Rd"],
  ["103", "Library", "3 Oak Ave"],
];
const TDS = "<tr>|101|Town Hall|1 Elm St<tr>|102|Mill School|22 Mill Rd<tr>|103|Library|3 Oak Ave";
const LONG = "Northby Community and Recreation";
const PROSE = "The board will hear a request to build a porch in the front yard of the house at 18 Alder Street. "
  .repeat(4)
  .trim();
const table = (lines, decorate) => placedPdf([linesAt(XS, 200, [HEADER, ...lines])], decorate);
const sites = (from) => [0, 1, 2, 3].flatMap((n) => [`Site ${"ABCDEFGH"[from + n]}`, `${from + n + 1} Elm St`, ""]);
function spanningRules(pdf) {
  for (const x of [55, 115, 295, 400]) pdf.moveTo(x, 195).lineTo(x, 265);
  for (const y of [195, 217, 241, 265]) pdf.moveTo(y === 241 ? 115 : 55, y).lineTo(400, y);
  pdf.stroke();
}

test.each([
  ["an unruled table", () => table(ROWS), TH + TDS],
  [
    "a cell that wraps down",
    () => table([["100", LONG, "9 Pond Ln"], ["", "Centre"], ...ROWS]),
    `${TH}<tr>|100|${LONG} Centre|9 Pond Ln${TDS}`,
  ],
  [
    "cells that wrap up",
    () => table([...ROWS, ["", LONG], ["104", "Centre", "9 Pond Ln"], ["", LONG], ["105", "Annex", "7 Pond Ln"]]),
    `${TH}${TDS}<tr>|104|${LONG} Centre|9 Pond Ln<tr>|105|${LONG} Annex|7 Pond Ln`,
  ],
  [
    "a table over pages, with its header again, running lines and a row that is split",
    () =>
      placedPdf([
        [
          [60, 30, "Polling places"],
          ...linesAt(XS, 200, [HEADER, ...ROWS, ["104", LONG, "9 Pond Ln"]]),
          [280, 750, "Page 1 of 2"],
        ],
        [
          [60, 30, "Polling places"],
          ...linesAt(XS, 70, [HEADER, ["", "Centre"], ["105", "Annex", "7 Pond Ln"]]),
          [280, 750, "Page 2 of 2"],
        ],
      ]),
    `<p>Polling places${TH}${TDS}<tr>|104|${LONG} Centre|9 Pond Ln<tr>|105|Annex|7 Pond Ln`,
  ],
  [
    "a heading among the rows",
    () => table([...ROWS, [], ["*Ward Two of the Town"], ...ROWS]),
    `${TH}${TDS}<tr><th colspan="3"><h2>Ward Two of the Town${TDS}`,
  ],
  [
    "a ruled cell that spans two rows",
    () => table([[], ["", "Town Hall", "1 Elm St"], ["7"], ["", "Library", "3 Oak Ave"]], spanningRules),
    `${TH}<tr><td rowspan="2">7|Town Hall|1 Elm St<tr>|Library|3 Oak Ave`,
  ],
  [
    "two tables whose columns have other widths",
    () =>
      placedPdf([
        [...linesAt(XS, 200, [HEADER, ...ROWS, [], ["*Ward Two"]]), ...linesAt([60, 200, 420], 280, [HEADER, ...ROWS])],
      ]),
    `${TH}${TDS}<h2>Ward Two${TH}${TDS}`,
  ],
  [
    "a list that is printed in two halves",
    () =>
      placedPdf([
        linesAt([40, 80, 200, 320, 360, 480], 200, [[...HEADER, ...HEADER], ...ROWS.map((row) => [...row, ...row])]),
      ]),
    TH + TDS + TDS,
  ],
  ["a table that is drawn on its side", () => table(ROWS, (pdf) => pdf.rotate(90, { origin: [306, 396] })), TH + TDS],
  [
    "two columns of text",
    () => placedPdf([[...linesAt([60], 200, sites(0)), ...linesAt([320], 200, sites(4))]]),
    [...sites(0), ...sites(4)].map((line) => line && `<p>${line}`).join(""),
  ],
  [
    "items, one of which runs over a page",
    () =>
      pdfOf((pdf) =>
        pdf
          .font("Helvetica-Bold")
          .text("New business", 54, 690)
          .font("Helvetica")
          .text(`1. ${PROSE}\nOwner: A. Smith\n2. Minutes`),
      ),
    `<h2>New business<li>1.<p>${PROSE}<p>Owner: A. Smith</li><li>2.<p>Minutes</li>`,
  ],
  [
    "captions with their values, which are no table",
    () =>
      placedPdf([
        linesAt([60, 160], 200, [
          ["Applicant:", "Tern LLC"],
          ["Owner:", "B. Lee"],
          ["Site:", "4 Elm St"],
        ]),
      ]),
    "<p>Applicant: Tern LLC<p>Owner: B. Lee<p>Site: 4 Elm St",
  ],
  [
    "an initial and an area code, which open no item",
    () => textPdf(["A. Smith", "(617) 555-0100"]),
    "<p>A. Smith<p>(617) 555-0100",
  ],
  [
    "a word at the foot of each page that also stands among the records",
    () =>
      placedPdf(
        ["Elm", "Oak"].map((name) => [
          [60, 300, `1 ${name} St`],
          [60, 330, "Granted"],
          [60, 690, `2 ${name} St`],
          [60, 720, "Granted"],
        ]),
      ),
    ["Elm", "Oak"].map((name) => `<p>1 ${name} St<p>Granted<p>2 ${name} St<p>Granted`).join(""),
  ],
  [
    "a header that names each case of a packet",
    () =>
      placedPdf(
        ["Elm", "Elm", "Oak", "Oak"].map((name, n) => [
          [60, 30, `Case of ${name} St`],
          [60, 300, `Sheet ${"ABCD"[n]}`],
        ]),
      ),
    "<p>Case of Elm St<p>Sheet A<p>Sheet B<p>Case of Oak St<p>Sheet C<p>Sheet D",
  ],
  [
    "items past the thousandth, and a year that is none",
    () => textPdf(["999. Porch", "1000. Shed", "", "2027. It was a good year"]),
    "<li>999.<p>Porch</li><li>1000.<p>Shed<p>2027. It was a good year</li>",
  ],
  [
    "a filled form",
    () =>
      pdfOf((pdf) =>
        pdf
          .font("Helvetica")
          .initForm()
          .text("Site:", 60, 203)
          .formText("site", 100, 200, 200, 16, { value: "18 Alder St" }),
      ),
    "<p>Site: 18 Alder St",
  ],
  [
    "text that looks like markup",
    () => textPdf(["<script>a & b</script>"]),
    "<p>&lt;script&gt;a &amp; b&lt;/script&gt;",
  ],
  [
    "Word's numbered items",
    () => docxOf(["*Hearings", "#18 Alder St", "Owner:\tB. Lee\tWard: 5", "#4 Elm St"].map(paragraph).join("")),
    "<h2>Hearings<li><p>18 Alder St<p>Owner: B. Lee<p>Ward: 5</li><li><p>4 Elm St</li>",
  ],
  [
    "columns made with tabs in Word",
    () => docxOf(["*No.\tPlace\tAddress", ...ROWS.map((row) => row.join("\t"))].map(paragraph).join("")),
    TH + TDS,
  ],
  [
    "a Word table",
    () =>
      docxOf(
        `<w:tbl>${[HEADER, ...ROWS].map((row) => `<w:tr>${row.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join("")}</w:tr>`).join("")}</w:tbl>`,
      ),
    TH + TDS,
  ],
])("%s", async (_, make, expected) => {
  expect(await outlineOf(await make())).toBe(expected);
});

test("each word has its place in the text and on its sheet", async () => {
  const page = await readAnyPage("a.pdf", await placedPdf([[[60, 200, "Elm & Oak"]], [[100, 300, "Elm"]]]));
  expect(page.words.map(({ start, end, sheet }) => `${page.visible.text.slice(start, end)} ${sheet}`)).toEqual([
    "Elm 1",
    "& 1",
    "Oak 1",
    "Elm 2",
  ]);
  expect(page.words[3]).toMatchObject({ left: expect.closeTo(100, 0), top: expect.closeTo(299, 0) });
});

test("what is blacked out, or runs aslant, is left out with a word", async () => {
  const bytes = await pdfOf((pdf) => {
    pdf.text("Owner of the house:", 60, 200).text("Ann Secret", 200, 200).rect(195, 196, 90, 16).fill("black");
    pdf.rotate(-45, { origin: [300, 400] }).text("DRAFT", 300, 400);
  });
  const { visible, remarks } = await readAnyPage("a.pdf", bytes);
  expect(visible.text).toBe("Owner of the house:");
  expect(remarks).toEqual([expect.stringMatching(/Blacked-out text on page 1/), expect.stringMatching(/"DRAFT"/)]);
});
