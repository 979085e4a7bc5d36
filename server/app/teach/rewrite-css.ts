import { string, tokenize, tokenTypes, url } from "css-tree";

/** Gives the address by which the copy of a page may load something, or nothing if it may not. */
export type Relay = (link: string, kind: "style" | "media") => string | undefined;

const NOTHING = "data:,";

/** Sends a style sheet's pictures, fonts and imports through the relay. */
export function rewriteCss(css: string, relay: Relay): string {
  const output: string[] = [];
  let [before, isImport] = ["", false];
  tokenize(css, (type, start, end) => {
    const token = css.slice(start, end);
    const relayed = (link: string): string =>
      /^(#|data:)/i.test(link) ? link : (relay(link, isImport ? "style" : "media") ?? NOTHING);
    if (type === tokenTypes.Url) output.push(url.encode(relayed(url.decode(token))));
    else if (type === tokenTypes.String && /^(url\(|@import|(-webkit-)?image-set\()$/i.test(before))
      output.push(string.encode(relayed(string.decode(token))));
    // The copy's links have no `href`, so they would lose these rules.
    else if (before === ":" && /^(any-)?link$/i.test(token)) output.push("is([data-link])");
    else if (type !== tokenTypes.CDO && type !== tokenTypes.CDC) output.push(token);
    if (type === tokenTypes.WhiteSpace || type === tokenTypes.Comment) return;
    isImport = /^@import$/i.test(token) || (isImport && type === tokenTypes.Function);
    before = token;
  });
  return output.join("");
}
