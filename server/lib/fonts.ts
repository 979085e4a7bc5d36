import { createRequire } from "node:module";

/** The package's own font, which has every European and Vietnamese letter. */
export function sansFontFile(weight: "" | "-Bold" = ""): string {
  return createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/DejaVuSansCondensed${weight}.ttf`);
}
