import type { Document, Element } from "domhandler";
import { textContent } from "domutils";
import JSON5 from "json5";
import { isDeeperThan } from "../lib/nesting.ts";
import { messageOf, UsageError } from "../model/errors.ts";
import { elementsIn, MAX_PAGE_DEPTH, tooDeep } from "./dom.ts";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** Where a script hands a literal to a name or a function: `shops = [`, `"shops": {`, `show([`, `JSON.parse("`. */
const LITERAL_START = /(?<![\w$])([\w$]+)["'\]]{0,2}\s*[=:(]\s*(?:JSON\.parse\(\s*(?=["'])|(?=[[{]))/g;
const STRING_OR_BRACKET = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[[\]{}()]/g;
/** Code that only looks like data is scanned again from each brace inside it, up to this many times its length. */
const MAX_RESCANS = 8;

export function isJsonObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function parseJsonPage(source: string, url: string): Json {
  let json: Json;
  try {
    json = JSON.parse(source);
  } catch (error) {
    throw new UsageError(`${url} is not valid JSON: ${messageOf(error)}. Check that it was saved whole.`);
  }
  if (isDeeperThan(json, MAX_PAGE_DEPTH)) throw tooDeep(url);
  return json;
}

/**
 * The data in a page's scripts, which are read and never run. `ld` lists the JSON-LD items. `scripts` lists the other
 * values under the id of their script, or the name that they are given to.
 */
export function embeddedJson(dom: Document): { ld: Json[]; scripts: Record<string, Json[]> } {
  const ld: Json[] = [];
  const scripts: Record<string, Json[]> = Object.create(null);
  for (const script of elementsIn(dom).filter((element) => element.name === "script")) {
    for (const [name, value] of valuesIn(script)) {
      if (/ld\+json/i.test(script.attribs.type ?? "")) for (const item of itemsOf(value)) ld.push(item);
      else {
        scripts[name] ??= [];
        scripts[name].push(value);
      }
    }
  }
  return { ld, scripts };
}

function itemsOf(value: Json): Json[] {
  if (Array.isArray(value)) return value.flatMap(itemsOf);
  return isJsonObject(value) && value["@graph"] ? itemsOf(value["@graph"]) : [value];
}

function valuesIn(script: Element): [string, Json][] {
  const code = textContent(script);
  if (!/json/i.test(script.attribs.type ?? "")) return literalsIn(code);
  const value = parseLiteral(code.replace(/[\r\n\t]/g, " "));
  return value === undefined ? [] : [[script.attribs.id ?? "json", value]];
}

function literalsIn(code: string): [string, Json][] {
  const found: [string, Json][] = [];
  const starts = new RegExp(LITERAL_START);
  let budget = code.length * MAX_RESCANS;
  for (let match = starts.exec(code); match && budget > 0; match = starts.exec(code)) {
    const end = endOfLiteral(code, starts.lastIndex);
    budget -= end - starts.lastIndex;
    const literal = parseLiteral(code.slice(starts.lastIndex, end));
    const value = typeof literal === "string" ? parseLiteral(literal) : literal;
    if (value === undefined) continue;
    found.push([match[1] as string, value]);
    starts.lastIndex = end;
  }
  return found;
}

/** A parenthesis outside a string shows that this is code, so the scan stops there. */
function endOfLiteral(code: string, start: number): number {
  let depth = 0;
  STRING_OR_BRACKET.lastIndex = start;
  for (let token = STRING_OR_BRACKET.exec(code); token; token = STRING_OR_BRACKET.exec(code)) {
    if ("[{".includes(token[0])) depth++;
    else if ("]}".includes(token[0])) depth--;
    if (depth === 0 || "()".includes(token[0])) return STRING_OR_BRACKET.lastIndex;
  }
  return code.length;
}

/** JSON5 also reads unquoted keys and single quotes, but is far slower than `JSON.parse`. */
function parseLiteral(text: string): Json | undefined {
  for (const parse of [JSON.parse, parseJson5]) {
    try {
      const value: Json = parse(text);
      return isDeeperThan(value, MAX_PAGE_DEPTH) ? undefined : value;
    } catch {
      // Most of a script is not data.
    }
  }
}

/** JSON5 prints a warning at each line or paragraph separator. */
function parseJson5(text: string): Json {
  return JSON5.parse(text.replace(/[\u2028\u2029]/g, " "));
}
