import { readdirSync } from "node:fs";
import nativePath, { type PlatformPath } from "node:path";

// biome-ignore lint/suspicious/noControlCharactersInRegex: Windows refuses them in a name
const REFUSED = /[<>:"|?*\\/\0-\x1f]|[. ]$/g;
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))/i;

/** A name that Windows can keep. There, `a:b.csv` is a hidden part of a file `a`, and `aux.shp` is a device. */
export function portableName(name: string): string {
  return name.replace(REFUSED, "_").replace(DEVICE, "$1_");
}

/** An uploaded, fetched or unzipped file's name, as this platform can keep it. */
export function storableName(name: string, path: PlatformPath = nativePath): string {
  return path.sep === "/" ? name : portableName(name);
}

/**
 * Does what Windows's shells leave to the program: `streets.*` becomes the files that it names. Any other word stays as
 * it is, and so does a bare `*`, which may have been quoted.
 */
export function expandWildcards(
  words: string[],
  path: PlatformPath = nativePath,
  list: (folder: string) => string[] = readdirSync,
): string[] {
  if (path.sep === "/") return words;
  return words.flatMap((word) => {
    const pattern = path.basename(word);
    if (!pattern.includes("*") || word === "*") return word;
    const matches = new RegExp(`^${pattern.replace(/[^\p{L}\p{N}_ ,=-]/gu, asPattern)}$`, "i");
    try {
      const names = list(path.dirname(word)).filter((name) => matches.test(name));
      return names.length ? names.sort().map((name) => path.join(path.dirname(word), name)) : word;
    } catch {
      return word;
    }
  });
}

function asPattern(sign: string): string {
  return sign === "*" ? ".*" : sign === "?" ? "." : `\\${sign}`;
}
