import type { Document } from "domhandler";
import { MEGABYTE } from "../lib/files.ts";
import { UsageError } from "../model/errors.ts";
import { decodeText } from "./decode.ts";
import { parseHtml } from "./dom.ts";
import { embeddedJson, type Json, parseJsonPage } from "./embedded-json.ts";
import { type VisibleText, visibleText } from "./visible-text.ts";

export const MAX_PAGE_BYTES = 20 * MEGABYTE;

export type PageKind = "html" | "json" | "text";

/** Fetched bytes, decoded once. The DOM, the visible text and the JSON are worked out on first use. */
export class Page {
  /** The page's URL, or its file name as the user gave it. */
  readonly url: string;
  readonly kind: PageKind;
  readonly source: string;
  #dom?: Document;
  #visible?: VisibleText;
  #json?: Json;

  constructor(url: string, source: string, kind: PageKind = "html") {
    refuseOversize(url, source.length);
    this.url = url;
    this.source = source;
    this.kind = kind;
  }

  /** Empty unless the page is HTML. */
  get dom(): Document {
    this.#dom ??= parseHtml(this.kind === "html" ? this.source : "", this.url);
    return this.#dom;
  }

  /** The same page with another tree. */
  withDom(dom: Document): Page {
    const page = new Page(this.url, this.source, this.kind);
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
  const source = decodeText(bytes, /charset\s*=\s*"?([\w.:-]+)/i.exec(contentType)?.[1]);
  return new Page(url, source, kindOf(url, contentType, source));
}

function kindOf(url: string, contentType: string, source: string): PageKind {
  if (/^\s*[[{]/.test(source) && /json/i.test(contentType || url)) return "json";
  return (contentType ? /^text\/plain/i.test(contentType) : /\.txt$/i.test(url)) ? "text" : "html";
}

function refuseOversize(url: string, size: number): void {
  if (size <= MAX_PAGE_BYTES) return;
  throw new UsageError(`${url} is larger than the limit of ${MAX_PAGE_BYTES / MEGABYTE} MB for a page.`);
}
