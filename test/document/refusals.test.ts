import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { MAX_SCANNED_SHEETS, MAX_SHEETS, MAX_WORD_TEXT_BYTES } from "../../server/document/limits.ts";
import { readAnyPage } from "../../server/document/read-document.ts";
import { MAX_DOCUMENT_BYTES } from "../../server/page/page.ts";
import { pdfOf, tablePdf, textPdf } from "../support/pdf.ts";
import { readsOrRefuses } from "../support/properties.ts";
import { docxOf, paragraph } from "./support.ts";

const sound = await textPdf(Array.from({ length: 120 }, (_, n) => `${n} Elm St`));
const middle = sound.indexOf("stream\n") + 60;
const office = (stream) => Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(stream, "utf16le")]);
const picture = await sharp({ create: { width: 8, height: 8, channels: 3, background: "grey" } })
  .jpeg()
  .toBuffer();
const pages = (count, draw = (_pdf) => {}) =>
  pdfOf(
    (pdf) => {
      for (let n = 0; n < count; n++) draw(pdf.addPage());
    },
    { autoFirstPage: false },
  );

test.each([
  ["a download that broke off", () => sound.subarray(0, sound.length - 400), "damaged", /cut short/],
  ["a PDF with nothing sound in it", () => Buffer.from("%PDF-1.7\nrubbish\n%%EOF"), "damaged", /is damaged/],
  ["a page whose text is scrambled", () => Buffer.from(sound).fill(7, middle, middle + 20), "damaged", /is damaged/],
  ["a PDF with a password", () => textPdf(["a"], { userPassword: "secret" }), "password", /needs a password/],
  ["too many bytes", () => Buffer.concat([sound, Buffer.alloc(MAX_DOCUMENT_BYTES)]), "too-large", /limit of 50 MB/],
  ["too many pages", () => pages(MAX_SHEETS + 1), "too-large", /2001 pages/],
  [
    "too many scans",
    () => pages(MAX_SCANNED_SHEETS + 1, (pdf) => pdf.image(picture, 0, 0, { width: 600 })),
    "too-large",
    /101 scanned pages/,
  ],
  ["half a Word file", () => docxOf(paragraph("a")).subarray(0, 150), "damaged", /is damaged/],
  ["a Word file that unpacks too far", () => docxOf(" ".repeat(MAX_WORD_TEXT_BYTES)), "too-large", /unpacks/],
  ["a Word file with a password", () => office("EncryptedPackage"), "password", /needs a password/],
  ["Word's old format", () => office("WordDocument"), "old-format", /Save it as .docx/],
])("%s is refused", async (_, make, fault, message) => {
  await expect(readAnyPage("a", await make())).rejects.toMatchObject({
    fault,
    message: expect.stringMatching(message),
  });
});

test.each([
  ["a password only against changes", () => textPdf(["4 Elm St"], { ownerPassword: "secret" })],
  [
    "blank lines before it and padding after",
    async () => Buffer.concat([Buffer.from("\r\n"), await textPdf(["4 Elm St"]), Buffer.alloc(3000)]),
  ],
])("a PDF with %s is read", async (_, make) => {
  expect((await readAnyPage("download.aspx", await make(), { contentType: "text/html" })).visible.text).toBe(
    "4 Elm St",
  );
});

test("a PDF with any bytes changed is read, or refused in plain words", async () => {
  const plain = await tablePdf(
    [
      ["No.", "Site"],
      ["1", "4 Elm St"],
      ["2", "9 Oak St"],
    ],
    { compress: false },
  );
  const changed = fc.array(fc.tuple(fc.nat(plain.length - 1), fc.constantFrom(...Buffer.from("09 -/[(e"))), {
    minLength: 1,
    maxLength: 12,
  });
  const read = readsOrRefuses((edits) =>
    readAnyPage(
      "a",
      edits.reduce((bytes, [at, byte]) => bytes.fill(byte, at, at + 1), Buffer.from(plain)),
    ),
  );
  await fc.assert(fc.asyncProperty(changed, read), { seed: 9, numRuns: 100 });
});
