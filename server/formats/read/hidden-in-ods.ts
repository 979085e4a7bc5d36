import type { WorkSheet } from "@e965/xlsx";
import { strFromU8, unzipSync } from "fflate";
import { Parser } from "htmlparser2";

export interface HiddenParts {
  isHidden: boolean;
  marks: Required<Pick<WorkSheet, "!rows" | "!cols">>;
}

/** A sheet's last empty row may stand for a million. */
const MAX_REPEATS = 2000;

/** What each sheet of an OpenDocument workbook hides, which the workbook library does not tell. */
export function hiddenInOds(bytes: Uint8Array): HiddenParts[] {
  const [content] = Object.values(unzipSync(bytes, { filter: ({ name }) => name === "content.xml" }));
  const sheets: HiddenParts[] = [];
  const hiding = new Set<string | undefined>();
  let style: string | undefined;
  const onopentag = (tag: string, has: Record<string, string>): void => {
    if (tag === "style:style") style = has["style:name"];
    if (has["table:display"] === "false" && tag === "style:table-properties") hiding.add(style);
    if (tag === "table:table")
      sheets.push({ isHidden: hiding.has(has["table:style-name"]), marks: { "!rows": [], "!cols": [] } });
    if (tag !== "table:table-row" && tag !== "table:table-column") return;
    const marks = sheets.at(-1)?.marks[tag === "table:table-row" ? "!rows" : "!cols"] ?? [];
    const repeats = Number(has["table:number-rows-repeated"] ?? has["table:number-columns-repeated"] ?? 1);
    const mark = { hidden: /collapse|filter/.test(has["table:visibility"] ?? "") };
    for (let left = Math.min(repeats, MAX_REPEATS); left > 0; left--) marks.push(mark);
  };
  new Parser({ onopentag }, { xmlMode: true }).end(strFromU8(content ?? new Uint8Array()));
  return sheets;
}
