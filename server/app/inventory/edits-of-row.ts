import { linedFieldsOf } from "../../analysis/inventory/inventory.ts";
import { faultIn } from "../../lib/validate.ts";
import type { EditChange } from "../../model/layer/edit.ts";
import { keyOfName } from "../../model/town/column-names.ts";
import type { Sql } from "../../store/db/database.ts";
import { featuresById } from "../../store/layers/features.ts";
import { rowsById } from "../../store/merged/rows.ts";
import { hasMergedView } from "../../store/merged/views.ts";
import { layerToEdit } from "../layers/open-layer.ts";
import { viewOf } from "./rows.ts";

/**
 * Edits lie on features. One that names a merged row is made on each of its listings, so that they stay together.
 * Any other is given back as it is.
 */
export async function editsOfRow(db: Sql, name: string, change: EditChange): Promise<EditChange[]> {
  if ((change.kind !== "value" && change.kind !== "hide") || !(await hasMergedView(db, name))) return [change];
  const layer = await layerToEdit(db, name);
  if ((await featuresById(db, layer, [change.feature], "pin")).length) return [change];
  const [row] = await rowsById(db, await viewOf({ db }, name), [change.feature]);
  const standing = (row?.story.listings ?? []).filter(({ state }) => state === "listed" || state === "closed");
  const onMap = await featuresById(db, layer, [...new Set(standing.map(({ feature }) => feature))], "pin");
  if (!onMap.length) return [change];
  if (change.kind === "hide") return onMap.map(({ id }) => ({ kind: "hide", feature: id }));

  const lined = linedFieldsOf(layer).filter(({ column }) => keyOfName(column) === keyOfName(change.field));
  const sources = new Map(standing.map(({ feature, source }) => [feature, source]));
  const edits = onMap.flatMap(({ id }) => {
    const [own, ...parts] = lined.filter(({ source }) => source === sources.get(id));
    return own && !parts.length ? { ...change, feature: id, field: own.field } : [];
  });
  if (edits.length) return edits;
  throw faultIn("field", `None of that row's listings has one field that goes to "${change.field}". Edit a listing.`);
}
