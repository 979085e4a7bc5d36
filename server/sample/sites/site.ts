import type { DataRecord } from "../../model/record.ts";
import type { Random } from "../random.ts";
import type { Door } from "../town/doors.ts";

/** One of the sample town's web sites, and what an analyst would tell geoglean about it. */
export interface SampleSite {
  /** Its source's name, and its folder on the web server. */
  name: string;
  /** The keys of its source file, but for `name`, `start` and `wrapper`. */
  source: Record<string, unknown>;
  /** Records of its first page, from which a wrapper is learned. A site that is read by an ontology has none. */
  examples?: DataRecord[];
  /** `visit` counts the crawls of this site, from 1. */
  page(query: URLSearchParams, visit: number): string | undefined;
  /** A PDF in its folder. */
  document?(name: string): Promise<Buffer | undefined>;
}

/** A whole page, with the menu and footer that a wrapper must leave out. Its arguments are HTML. */
export function framed(title: string, content: string): string {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>${title}</title>
<style>body { font: 16px/1.5 sans-serif; max-width: 52rem; margin: 2rem auto } td, th { padding: 0 .6rem; text-align: left }</style>
</head><body>
<nav><ul class="menu"><li><a href="/">Larkfield online</a></li><li><a href="/#about">About</a></li></ul></nav>
<h1>${title}</h1>
${content}
<footer><h3>Write to us</h3><p>PO Box 12, Larkfield, MA 01399. This town and its listings are invented.</p></footer>
</body></html>`;
}

export function addressOf({ number, street }: Door): string {
  return `${number} ${street.name}`;
}

const SHORT_FORMS: Record<string, string> = {
  Street: "St",
  Avenue: "Ave",
  Road: "Rd",
  Lane: "Ln",
  Drive: "Dr",
  Mount: "Mt",
};

export function abbreviated(address: string): string {
  return address.replace(/\w+/g, (word) => SHORT_FORMS[word] ?? word);
}

/** The 555-01 numbers are kept for fiction. */
export function phoneNumber(random: Random): string {
  return `(413) 555-01${String(random.whole(0, 99)).padStart(2, "0")}`;
}

/** Every pairing of a first and a second word, in no order. */
export function pairings(firsts: string[], seconds: string[], random: Random): [string, string][] {
  return random.shuffled(firsts.flatMap((first) => seconds.map((second): [string, string] => [first, second])));
}
