import type { SourceSettings } from "../model/source/source.ts";
import type { Sql } from "../store/db/database.ts";
import { readExtraction } from "../store/sources/sources.ts";
import { kindOf, type StoredByKind } from "./kinds/kinds.ts";

/** All that says what a source is. */
export interface Definition {
  settings: SourceSettings;
  extraction: StoredByKind;
}

/** Of a source, a run, or a definition that was replaced. */
export async function definitionOf(
  sql: Sql,
  { settings, extractionId }: { settings: SourceSettings; extractionId: number },
): Promise<Definition> {
  return { settings, extraction: (await readExtraction(sql, extractionId)) as StoredByKind };
}

export function fieldsIn({ settings, extraction }: Definition): string[] {
  return kindOf(settings).open(settings, extraction).fields;
}

export function layerOf({ name, layer }: SourceSettings): string {
  return layer ?? name;
}

/** Its settings, with the key and the address as its kind has settled them. */
export function settingsInForce({ settings, extraction }: Definition): SourceSettings {
  const { defaults } = kindOf(settings).open(settings, extraction);
  return defaults ? { ...settings, key: defaults.key, address: defaults.address } : settings;
}
