import { createHash } from "node:crypto";
import { MEGABYTE } from "../lib/files.ts";
import { documentFormatOf } from "../model/file-formats.ts";
import { MAX_DOCUMENT_BYTES, type Page, readPage } from "../page/page.ts";
import { DocumentError, damaged, needsPassword, tooLarge } from "./errors.ts";
import { READER_VERSION, type Reading } from "./reading.ts";

export interface ReadOptions {
  /** The languages of scans, by Tesseract's codes. The default is English. */
  languages?: string[];
  /** Told before each page is read by OCR, which takes seconds. */
  onScan?: (done: number, total: number) => void;
}

export interface OpenOptions extends ReadOptions {
  contentType?: string;
  /** Where readings are kept, by `readingKey`. */
  kept?: {
    get(key: string): Promise<Reading | undefined>;
    set(key: string, reading: Reading): Promise<void>;
  };
}

const DEFAULT_LANGUAGES = ["eng"];

/** Bytes to a page, whether they hold HTML, JSON, plain text, a PDF or a Word document. */
export async function readAnyPage(url: string, bytes: Buffer, options: OpenOptions = {}): Promise<Page> {
  if (!documentFormatOf(bytes)) return readPage(url, bytes, options.contentType);
  const key = options.kept ? readingKey(bytes, options.languages) : "";
  const known = await options.kept?.get(key);
  const reading = known ?? (await readDocument(url, bytes, options));
  if (!known) await options.kept?.set(key, reading);
  return (await import("./document-page.ts")).documentPage(url, reading);
}

/** The costly step. Throws a `DocumentError` if the file cannot be read whole. */
export async function readDocument(name: string, bytes: Buffer, options: ReadOptions = {}): Promise<Reading> {
  if (bytes.length > MAX_DOCUMENT_BYTES) {
    throw tooLarge(name, `is larger than the limit of ${MAX_DOCUMENT_BYTES / MEGABYTE} MB for a document`);
  }
  const languages = languagesOf(options.languages);
  switch (documentFormatOf(bytes)) {
    case "pdf":
      return (await import("./pdf/read-pdf.ts")).readPdf(name, bytes, languages, options.onScan);
    case "docx":
      return (await import("./docx/read-docx.ts")).readDocx(name, bytes);
    case "locked-office":
      throw needsPassword(name);
    case "doc":
      throw new DocumentError("old-format", `${name} is in Word's format of before 2007. Save it as .docx or PDF.`);
    default:
      throw damaged(name, "is not a PDF or a Word document");
  }
}

/** The same for the same file, read in the same way. */
export function readingKey(bytes: Buffer, languages?: string[]): string {
  return [createHash("sha256").update(bytes).digest("hex"), READER_VERSION, ...languagesOf(languages)].join("-");
}

function languagesOf(languages?: string[]): string[] {
  return languages?.length ? languages : DEFAULT_LANGUAGES;
}
