import { isJsonObject, type JsonObject } from "../page/embedded-json.ts";
import { plainKey } from "./json-paging.ts";

export interface Address {
  url: string;
  /** A form, or JSON. */
  body?: string;
}

/** The usual names, in lower case and without punctuation. */
export const PARAMETERS = {
  page: /^(current)?(page|paged|pg|p|pagina|pag|seite)(no|nr|num|number|index)?$/,
  offset: /^((result|page)?offset|skip|start(at|row|index|record)?|from|limitstart)$/,
  size: /^((page)?(limit|size)|perpage|rows|top|take|resultrecordcount|maxresults)$/,
  cursor: /^((next|page)?(cursor|token)|(page|starting)?after|continuation(token)?)$/,
};

// The name under which `/page/2/` is a parameter.
const IN_PATH = "/page/";
const PAGE_IN_PATH = /(?<=\/(?:page|pagina|seite)[/-])\d+/i;

/** The parameter of a kind that a request has, in its query, its body or its path. */
export function findParameter(
  address: Address,
  kind: keyof typeof PARAMETERS,
): { name: string; value: string } | undefined {
  const { searchParams, pathname } = new URL(address.url);
  const json = jsonBody(address);
  const inBody = json ? Object.entries(json) : [...new URLSearchParams(address.body)];
  const inPath = PAGE_IN_PATH.exec(pathname);
  const found = [...searchParams, ...inBody, ...(inPath ? [[IN_PATH, inPath[0]]] : [])].find(
    ([name, value]) =>
      PARAMETERS[kind].test(plainKey(String(name))) && (kind === "cursor" || /^\d+$/.test(String(value))),
  );
  return found && { name: String(found[0]), value: String(found[1]) };
}

/** Sets a parameter where the request has it. A new one goes into the body, if there is one. */
export function withParameter(address: Address, name: string, value: string | number): Address {
  const { body } = address;
  const url = new URL(address.url);
  const json = jsonBody(address);
  if (name === IN_PATH) url.pathname = url.pathname.replace(PAGE_IN_PATH, String(value));
  else if (body === undefined || url.searchParams.has(name)) url.search = withPair(url.search.slice(1), name, value);
  else if (!json) return { url: url.href, body: withPair(body, name, value) };
  else
    return {
      url: url.href,
      body: JSON.stringify({ ...json, [name]: typeof json[name] === "string" ? String(value) : value }),
    };
  return { url: url.href, body };
}

/** The other pairs keep their spelling, on which a site may depend. */
function withPair(query: string, name: string, value: string | number): string {
  const pairs = query.split("&").filter(Boolean);
  const at = pairs.findIndex((pair) => new URLSearchParams(pair).has(name));
  const spelt = pairs[at]?.split("=")[0] ?? encodeURIComponent(name);
  return pairs.toSpliced(at < 0 ? pairs.length : at, 1, `${spelt}=${encodeURIComponent(value)}`).join("&");
}

function jsonBody({ body }: Address): JsonObject | undefined {
  const json = body?.startsWith("{") ? JSON.parse(body) : undefined;
  return isJsonObject(json) ? json : undefined;
}
