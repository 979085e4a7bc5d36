import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { markScanned } from "../../server/document/mark-scanned.ts";
import { readAnyPage } from "../../server/document/read-document.ts";
import { renderSheet } from "../../server/document/render-sheet.ts";
import { runCli } from "../support/cli.ts";
import { folderWith } from "../support/folder.ts";
import { pdfOf, scanOf, textPdf } from "../support/pdf.ts";

const SMALL = { size: [400, 200], margin: 30 };
const SHOPS = [
  { name: "Mill Pharmacy", address: "12 Mill Road" },
  { name: "Alder Bakery", address: "340 Alder Street" },
  { name: "Quay Books", address: "56 Quay Street" },
  { name: "Pond Cafe", address: "78 Pond Lane" },
];
const table = await pdfOf(
  (pdf) => pdf.table({ defaultStyle: { padding: 5 }, data: [["Name", "Address"], ...SHOPS.map(Object.values)] }),
  SMALL,
);

test("a slanted scan is read once, taught despite an example that it lacks, and said to be a scan", async () => {
  const records = [SHOPS[0], SHOPS[1], { ...SHOPS[2], address: "99 Quay Street" }];
  const cwd = folderWith({ "examples.json": JSON.stringify({ pages: [{ file: "scan.pdf", records }] }) });
  writeFileSync(join(cwd, "scan.pdf"), await scanOf(table, { degrees: -3 }));
  const options = { cwd, env: { XDG_CACHE_HOME: join(cwd, "cache") } };
  const learned = await runCli(["learn", "examples.json", "-o", "w.json"], options);
  expect(learned.stderr).toMatch(/Reading scanned page 1 of 1[\s\S]*99 Quay Street.* was left out/);
  const { stdout, stderr } = await runCli(["extract", "scan.pdf", "--wrapper", "w.json", "--format", "jsonl"], options);
  expect([JSON.parse(stdout).records, stderr]).toEqual([SHOPS, "scan.pdf: 4 records came from a scan.\n"]);
  expect([readdirSync(join(cwd, "cache/geoglean/scans")).length, existsSync(join(cwd, "eng.traineddata"))]).toEqual([
    1,
    false,
  ]);
});

test("a scan that lies on its side is set upright, with its boxes on its ink", async () => {
  const bytes = await scanOf(table, { degrees: 90.5 });
  const page = await readAnyPage("scan.pdf", bytes);
  expect(page.source).toContain("<td>Alder Bakery</td><td>340 Alder Street</td>");
  const { left, top, right, bottom } = page.words.find(({ text }) => text === "340");
  const [x, y, width, height] = [left, top, right - left, bottom - top].map((points) => Math.round(points * 2));
  const part = await sharp(await renderSheet(bytes, page, 1))
    .extract({ left: x, top: y, width, height })
    .toBuffer();
  expect((await sharp(part).stats()).channels[0].mean).toBeLessThan(220);
});

test("a smudged house number is doubtful, and a clear one is not", async () => {
  const lines = await textPdf(["The bakery is at 386 Alder Street", "", "The cafe is at 78 Pond Lane"], SMALL);
  const blot = Buffer.from('<svg width="30" height="26"><ellipse cx="15" cy="13" rx="13" ry="11" fill="#333"/></svg>');
  const { left, top } = (await readAnyPage("a.pdf", lines)).words.find(({ text }) => text === "386");
  const place = { left: Math.round((left * 200) / 72) + 12, top: Math.round((top * 200) / 72) };
  const page = await readAnyPage(
    "scan.pdf",
    await scanOf(lines, { spoil: (picture) => picture.composite([{ input: blot, ...place }]) }),
  );
  const address = /at (.+ Street)/.exec(page.visible.text)[1];
  expect(markScanned(page, { address })).toMatchObject({ readFrom: "scan", doubtful: [expect.any(String)] });
  expect(markScanned(page, { address: "78 Pond Lane" })).toEqual({ address: "78 Pond Lane", readFrom: "scan" });
});

test("a language that is not installed is named, with the way to get it", async () => {
  await expect(readAnyPage("scan.pdf", await scanOf(table), { languages: ["eng", "xyz"] })).rejects.toThrow(
    "@tesseract.js-data/xyz",
  );
});
