import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { init, type Methods } from "@embedpdf/pdfium";
import { withTimeLimit } from "../../lib/time-limit.ts";
import { GeogleanError } from "../../model/errors.ts";
import { DocumentError, damaged, needsPassword, tooLarge } from "../errors.ts";
import { SHEET_TIME_LIMIT_MS } from "../limits.ts";

/** PDFium's C functions, called directly: the package's own wrappers cost more than most of the calls. */
export type Pdfium = { [Name in keyof Methods]: (...values: number[]) => number } & {
  memory: WebAssemblyMemory;
  malloc(bytes: number): number;
  free(pointer: number): void;
};

interface WebAssemblyMemory {
  buffer: ArrayBuffer;
}

export interface Pdf {
  name: string;
  c: Pdfium;
  document: number;
  /** The handle for form fields, or 0 if there are none. */
  form: number;
  /** Room for what a call writes back. */
  out: number;
}

export const OUT_BYTES = 256;
const FAULTS = { password: 4, security: 5 };

/** This build has no script engine, and can reach neither files nor the network. */
let loaded: Promise<Pdfium> | undefined;

export async function withPdf<T>(name: string, bytes: Buffer, work: (pdf: Pdf) => T | Promise<T>): Promise<T> {
  loaded ??= load();
  const c = await loaded;
  const out = c.malloc(OUT_BYTES + bytes.length);
  new Uint8Array(c.memory.buffer).set(bytes, out + OUT_BYTES);
  const document = guarded(name, () => c.FPDF_LoadMemDocument(out + OUT_BYTES, bytes.length, 0));
  if (!document) {
    c.free(out);
    throw Object.values(FAULTS).includes(c.FPDF_GetLastError()) ? needsPassword(name) : damaged(name);
  }
  const formInfo = c.FPDF_GetFormType(document) ? c.PDFiumExt_OpenFormFillInfo() : 0;
  const form = formInfo && c.PDFiumExt_InitFormFillEnvironment(document, formInfo);
  const mine = loaded;
  try {
    return await work({ name, c, document, form, out });
  } finally {
    if (loaded === mine) {
      if (form) c.PDFiumExt_ExitFormFillEnvironment(form);
      if (formInfo) c.PDFiumExt_CloseFormFillInfo(formInfo);
      c.FPDF_CloseDocument(document);
      c.free(out);
    }
  }
}

/** Only one page is in memory at a time. */
export function withSheet<T>({ name, c, document, form }: Pdf, index: number, work: (page: number) => T): T {
  return guarded(name, () => {
    const page = c.FPDF_LoadPage(document, index);
    if (!page) throw damaged(name, `is damaged at page ${index + 1}`);
    if (form) c.FORM_OnAfterLoadPage(page, form);
    try {
      return work(page);
    } finally {
      if (form) c.FORM_OnBeforeClosePage(page, form);
      c.FPDF_ClosePage(page);
    }
  });
}

/** Reads a text that PDFium writes as UTF-16, when it is given a place and that place's size. */
export function textFrom(c: Pdfium, write: (pointer: number, bytes: number) => number): string {
  const bytes = write(0, 0);
  if (bytes <= 2) return "";
  const pointer = c.malloc(bytes);
  write(pointer, bytes);
  const text = Buffer.from(c.memory.buffer, pointer, bytes - 2).toString("utf16le");
  c.free(pointer);
  return text;
}

/** PDFium cannot be trusted once it has been stopped midway, so the next document gets a new one. */
function guarded<T>(name: string, work: () => T): T {
  try {
    return withTimeLimit(SHEET_TIME_LIMIT_MS, work, () => "");
  } catch (error) {
    if (error instanceof DocumentError) throw error;
    loaded = undefined;
    if (error instanceof GeogleanError) {
      throw tooLarge(name, `has a page that takes more than the limit of ${SHEET_TIME_LIMIT_MS / 1000} s to read`);
    }
    throw (error as Error).name === "RuntimeError" ? damaged(name, "is damaged, or too large to unpack") : error;
  }
}

async function load(): Promise<Pdfium> {
  const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));
  const { pdfium, PDFiumExt_Init } = await init({ wasmBinary, printErr: () => {} } as object);
  PDFiumExt_Init();
  return pdfium.wasmExports as unknown as Pdfium;
}
