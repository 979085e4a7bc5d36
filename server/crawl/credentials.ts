import { FetchError } from "../model/source/fetch-error.ts";
import type { SourceSettings } from "../model/source/source.ts";
import { joinCookies } from "./cookies.ts";
import type { HttpRequest } from "./http-client.ts";

export const SECRET_PLACEHOLDER = /\$\{([^}]*)\}/g;

/** Adds a source's headers, cookies and query. They go only to its own sites, wherever a link or redirect leads. */
export function withCredentials(
  request: HttpRequest,
  source: SourceSettings,
  secrets: Map<string, string>,
): HttpRequest {
  if (!isOwnSite(request.url, source)) return request;
  const revealed = (texts: Record<string, string>): [string, string][] =>
    Object.entries(texts).map(([name, text]) => [name, revealSecrets(text, secrets)]);
  const url = new URL(request.url);
  for (const [name, value] of revealed(source.query)) url.searchParams.set(name, value);
  const cookies = revealed(source.cookies).map(([name, value]) => `${name}=${value}`);
  const own = revealed(source.headers).map(([name, value]): [string, string] => [name.toLowerCase(), value]);
  if (cookies.length) own.push(["cookie", joinCookies(...cookies, request.headers?.cookie)]);
  // The client's own complaint would quote the value.
  const broken = own.find(([name, value]) => !/^[\w-]+$/.test(name) || /[^\t -~]/.test(value));
  if (broken) throw new FetchError(`The header "${broken[0]}" holds a character that a header cannot. Correct it.`);
  return { ...request, url: url.href, headers: { ...request.headers, ...Object.fromEntries(own) } };
}

/** Sites echo a key in their links, and links are stored and exported. */
export function withoutCredentials(link: string, source: Pick<SourceSettings, "query">): string {
  const names = Object.keys(source.query);
  if (!names.length) return link;
  const url = new URL(link);
  for (const name of names) if (url.searchParams.has(name)) url.searchParams.delete(name);
  return url.href;
}

export function revealSecrets(text: string, secrets: Map<string, string>): string {
  return text.replace(SECRET_PLACEHOLDER, (_, name: string) => {
    const secret = secrets.get(name);
    if (secret === undefined) throw new FetchError(`The source needs ${name}. Set it where geoglean runs.`);
    return secret;
  });
}

/** The origin of a start URL, or that origin moved up to https. */
function isOwnSite(url: string, source: SourceSettings): boolean {
  const { origin } = new URL(url);
  return source.start
    .map((start) => new URL(start).origin)
    .some((own) => [own, own.replace("http:", "https:")].includes(origin));
}
