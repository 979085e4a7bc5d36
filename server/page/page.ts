import type { Document } from "domhandler";
import { MEGABYTE } from "../lib/files.ts";
import { mediaTypeOf } from "../lib/media-type.ts";
import { UsageError } from "../model/errors.ts";
import { type FileFormat, formatOfBytes, formatOfMediaType, formatOfName } from "../model/file-formats.ts";
import { decodeText } from "./decode.ts";
import { parseHtml } from "./dom.ts";
import { embeddedJson, type Json, parseJsonPage } from "./embedded-json.ts";
import { type VisibleText, visibleText } from "./visible-text.ts";

export const MAX_PAGE_BYTES = 20 * MEGABYTE;
export const MAX_DOCUMENT_BYTES = 50 * MEGABYTE;

const NOT_PAGES: FileFormat[] = ["pdf", "workbook", "office", "media", "zip"];

export type PageKind = "html" | "json" | "text";

/** Fetched bytes, decoded once. The DOM, the visible text and the JSON are worked out on first use. */
export class Page {
  /** The page's URL, or its file name as the user gave it. */
  readonly url: string;
  readonly kind: PageKind;
  readonly source: string;
  /** Its HTML was made from a PDF or a Word file. */
  readonly isDocument: boolean;
  /** Some of it was read by OCR. */
  isScanned = false;
  #dom?: Document;
  #visible?: VisibleText;
  #json?: Json;

  constructor(url: string, source: string, kind: PageKind = "html", isDocument = false) {
    refuseOversize(url, source.length);
    this.url = url;
    this.source = source;
    this.kind = kind;
    this.isDocument = isDocument;
  }

  /** Empty unless the page is HTML. */
  get dom(): Document {
    this.#dom ??= parseHtml(this.kind === "html" ? this.source : "", this.url);
    return this.#dom;
  }

  /** The same page with another tree. */
  withDom(dom: Document): Page {
    const page = new Page(this.url, this.source, this.kind, this.isDocument);
    page.#dom = dom;
    return page;
  }

  get visible(): VisibleText {
    this.#visible ??= this.kind === "html" ? visibleText(this.dom) : { text: this.source, spans: new Map() };
    return this.#visible;
  }

  /** The whole of a JSON page, or what another page embeds: `{ld, scripts}`. */
  get json(): Json {
    this.#json ??= this.kind === "json" ? parseJsonPage(this.source, this.url) : embeddedJson(this.dom);
    return this.#json;
  }
}

export function readPage(url: string, bytes: Buffer, contentType = ""): Page {
  refuseOversize(url, bytes.length);
  const type = mediaTypeOf(contentType);
  const source = decodeText(bytes, type?.params.get("charset") ?? undefined);
  return new Page(url, source, kindOf(url, type?.essence, source));
}

/** Whether a reply with this Content-Type is one that a browser would draw. */
export function isLabelledHtml(contentType?: string): boolean {
  return formatOfMediaType(mediaTypeOf(contentType)?.essence ?? "text/html") === "html";
}

function kindOf(url: string, essence: string | undefined, source: string): PageKind {
  const format = essence ? formatOfMediaType(essence) : formatOfName(url);
  // With no label, an address such as `?format=json` is the only word on it.
  const saysJson = format === "json" || (!essence && /json/i.test(url));
  if (saysJson && /^\s*[[{]/.test(source)) return "json";
  return format === "plain" ? "text" : "html";
}

function refuseOversize(url: string, size: number): void {
  if (size <= MAX_PAGE_BYTES) return;
  throw new UsageError(`${url} is larger than the limit of ${MAX_PAGE_BYTES / MEGABYTE} MB for a page.`);
}

/** Says why a file or a reply is no page, if it is a document or a picture. */
export function unreadable(url: string, bytes: Buffer, contentType?: string): string | undefined {
  const essence = mediaTypeOf(contentType)?.essence ?? "";
  const format = formatOfBytes(bytes) === "pdf" ? "pdf" : formatOfMediaType(essence);
  if (!format || !NOT_PAGES.includes(format)) return undefined;
  return `${url} is ${format === "pdf" ? "a PDF" : `a file of type ${essence}`}. geoglean reads HTML, JSON and plain text.`;
}
