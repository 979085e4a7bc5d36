// A text PDF to records beside PDFium's bare text extraction, ten times the pages, and relearning on 12 pages.
// Usage, after a build: npx tsx test/bench/document.bench.ts [SCALE]
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { init } from "@embedpdf/pdfium";
import { applyWrapper, learnWrapper, readAnyPage } from "../../dist/index.js";
import { itemsPdf, listPdf, sitesOf } from "../document/generated.ts";
import { folderWith, removeFolders } from "../support/folder.ts";

const TARGET = { overBare: 3, tenTimesThePages: 11, relearnMs: 2000 };
const PAGES = Math.min(Math.round(50 * Number(process.argv[2] ?? 1)), 100);
const ROUNDS = 3;
const LAYOUTS = {
  ruled: { perPage: 33, draw: (records) => listPdf(records, { style: "grid" }) },
  unruled: { perPage: 33, draw: (records) => listPdf(records) },
  agenda: { perPage: 20, draw: (records) => itemsPdf(records) },
};

const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));
const pdfium = await init({ wasmBinary });
pdfium.PDFiumExt_Init();

const rows = [];
for (const [layout, { perPage, draw }] of Object.entries(LAYOUTS)) {
  const records = sitesOf(perPage * PAGES * 10).map(({ town, ...rest }) =>
    layout === "agenda" ? rest : { town, ...rest },
  );
  const [twelve, small, large] = await Promise.all(
    [12, PAGES, PAGES * 10].map((pages) => draw(records.slice(0, perPage * pages))),
  );
  const taught = await readAnyPage("a.pdf", twelve);
  const learn = (count) => learnWrapper([{ page: taught, records: records.slice(0, count) }]);
  const wrapper = learn(3);
  const relearnMs = await costMs(() => learn(4));
  const extract = async (bytes) => applyWrapper(wrapper, await readAnyPage("a.pdf", bytes));
  const found = await extract(large);
  if (JSON.stringify(found.map(({ name }) => name)) !== JSON.stringify(records.map(({ name }) => name)))
    throw new Error(`The ${layout} list was read wrongly.`);
  // They take turns, and the medians are kept, so that a busy moment falls on all.
  const rounds = [];
  for (let n = 0; n < ROUNDS; n++)
    rounds.push([
      await costMs(() => bareText(small)),
      await costMs(() => extract(small)),
      await costMs(() => extract(large)),
    ]);
  const [bareMs, smallMs, largeMs] = [0, 1, 2].map(
    (at) => rounds.map((round) => round[at]).sort((a, b) => a - b)[ROUNDS >> 1],
  );
  const ratios = { overBare: +(smallMs / bareMs).toFixed(1), tenTimesThePages: +(largeMs / smallMs).toFixed(1) };
  rows.push({
    layout,
    bareMs,
    smallMs,
    largeMs,
    ...ratios,
    peakMb: [small, large].map((bytes) => peakMb(bytes, wrapper)).join(", "),
    relearnMs,
  });
}
removeFolders();
console.table(rows);
console.log(`On about ${PAGES} and ${PAGES * 10} pages. The targets are ${JSON.stringify(TARGET)} at most.`);
process.exitCode = rows.every((row) => Object.entries(TARGET).every(([name, most]) => row[name] <= most)) ? 0 : 1;

/** Each page's text as one string, with no places and no structure. */
function bareText(bytes) {
  const { malloc, free } = pdfium.pdfium.wasmExports;
  const file = malloc(bytes.length);
  pdfium.pdfium.HEAPU8.set(bytes, file);
  const document = pdfium.FPDF_LoadMemDocument(file, bytes.length, "");
  const texts = Array.from({ length: pdfium.FPDF_GetPageCount(document) }, (_, n) => {
    const page = pdfium.FPDF_LoadPage(document, n);
    const textPage = pdfium.FPDFText_LoadPage(page);
    const count = pdfium.FPDFText_CountChars(textPage);
    const out = malloc(2 * count + 2);
    pdfium.FPDFText_GetText(textPage, 0, count, out);
    const text = pdfium.pdfium.UTF16ToString(out);
    free(out);
    pdfium.FPDFText_ClosePage(textPage);
    pdfium.FPDF_ClosePage(page);
    return text;
  });
  pdfium.FPDF_CloseDocument(document);
  free(file);
  return texts;
}

async function costMs(work) {
  const startedAt = performance.now();
  await work();
  return Math.round(performance.now() - startedAt);
}

/** Of the whole `extract` command. */
function peakMb(bytes, wrapper) {
  const cwd = folderWith({
    "w.json": JSON.stringify(wrapper),
    "peak.cjs": 'process.on("exit", () => console.log("\\n" + process.resourceUsage().maxRSS))',
  });
  writeFileSync(join(cwd, "a.pdf"), bytes);
  const args = [
    "-r",
    "./peak.cjs",
    join(import.meta.dirname, "../../dist/cli/main.js"),
    "extract",
    "a.pdf",
    "--wrapper",
    "w.json",
    "--format",
    "csv",
  ];
  return Math.round(
    Number(
      execFileSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 30 })
        .trim()
        .split("\n")
        .at(-1),
    ) / 1024,
  );
}
