import { EXPORT_FORMATS } from "../../model/layer/export-formats.ts";
import { addresseesOf, type DatedAbutters, type LabelSheet } from "../../model/town/abutter-notice.ts";
import { abuttersCsv, abuttersWorkbook } from "./tables.ts";

export interface AbutterFile {
  content: string | Uint8Array;
  /** What a person must know before they use it. */
  note?: string;
}

interface Format {
  label: string;
  mediaType: string;
  write(list: DatedAbutters, sheet: LabelSheet): Promise<AbutterFile>;
}

/** By the ending of the file, and of its URL. */
export const ABUTTER_FILES = {
  csv: { ...EXPORT_FORMATS.csv, write: async (list) => ({ content: abuttersCsv(list) }) },
  xlsx: { ...EXPORT_FORMATS.xlsx, write: async (list) => ({ content: await abuttersWorkbook(list) }) },
  pdf: { label: "a PDF of mailing labels", mediaType: "application/pdf", write: writeLabels },
} satisfies Record<string, Format>;

async function writeLabels(list: DatedAbutters, sheet: LabelSheet): Promise<AbutterFile> {
  const { labelsPdf } = await import("./labels.ts");
  const { bytes: content, unprinted } = await labelsPdf(list, sheet);
  if (!addresseesOf(list).length)
    return { content, note: "There are no labels, since no owner with a mailing address is known." };
  const note = `Owners whose name or address a label cannot hold: ${unprinted}. The last page lists them, to be addressed by hand.`;
  return unprinted ? { content, note } : { content };
}
