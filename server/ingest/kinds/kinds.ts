import type { SourceSettings } from "../../model/source/source.ts";
import { FILE, type ImportedRows } from "./file.ts";
import type { Kind } from "./kind.ts";
import type { Extraction } from "./site/extractor.ts";
import { SITE } from "./site/site.ts";

/** What any kind keeps beside its settings. */
export type StoredByKind = Extraction | ImportedRows;

export function kindOf(settings: SourceSettings): Kind<StoredByKind> {
  return settings.imported ? FILE : SITE;
}
