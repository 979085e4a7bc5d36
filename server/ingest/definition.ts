import type { SourceSettings } from "../model/source/source.ts";
import type { Sql } from "../store/db/database.ts";
import { readExtraction } from "../store/sources/sources.ts";
import { compileExtraction, type Extraction } from "./kinds/extractor.ts";
import type { ImportedRows } from "./kinds/imported-pages.ts";

/** All that says what a source is, be it a site or a file. */
export interface Definition {
  settings: SourceSettings;
  extraction: Extraction | ImportedRows;
}

/** Of a source, a run, or a definition that was replaced. */
export async function definitionOf(
  sql: Sql,
  { settings, extractionId }: { settings: SourceSettings; extractionId: number },
): Promise<Definition> {
  return { settings, extraction: (await readExtraction(sql, extractionId)) as Definition["extraction"] };
}

export function fieldsIn({ extraction }: Definition): string[] {
  return compileExtraction(extraction).fields;
}

export function layerOf({ name, layer }: SourceSettings): string {
  return layer ?? name;
}
