import type { SourceSettings } from "../../model/source/source.ts";
import { FILE, type ImportedRows } from "./file.ts";
import type { Kind } from "./kind.ts";
import { LINK } from "./link/link.ts";
import type { StoredLink } from "./link/records.ts";
import type { Extraction } from "./site/extractor.ts";
import { SITE } from "./site/site.ts";

/** What any kind keeps beside its settings. */
export type StoredByKind = Extraction | ImportedRows | StoredLink;

export function kindOf(settings: SourceSettings): Kind<StoredByKind> {
  return settings.imported ? FILE : settings.data ? LINK : SITE;
}
