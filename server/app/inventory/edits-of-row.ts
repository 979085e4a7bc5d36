import { linedFieldsOf } from "../../analysis/inventory/inventory.ts";
import { faultIn } from "../../lib/validate.ts";
import type { EditChange } from "../../model/layer/edit.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { keyOfName } from "../../model/town/column-names.ts";
import type { Sql } from "../../store/db/database.ts";
import type { NewEdit } from "../../store/edits/edits.ts";
import { featuresById } from "../../store/layers/features.ts";
import { rowsById } from "../../store/merged/rows.ts";
import { hasMergedView } from "../../store/merged/views.ts";
import { listSources } from "../../store/sources/sources.ts";
import { viewOf } from "./rows.ts";

/**
 * Edits lie on features. One that names a merged row is made on each of its listings, so that they stay together, and
 * hiding takes in its past ones too. Nothing, for any other edit.
 */
export async function editsOfRow(
  db: Sql,
  layer: Layer,
  change: EditChange,
): Promise<EditChange[] | NewEdit[] | undefined> {
  if ((change.kind !== "value" && change.kind !== "hide") || !(await hasMergedView(db, layer.name))) return undefined;
  if ((await featuresById(db, layer, [change.feature], "pin")).length) return undefined;
  const [row] = await rowsById(db, await viewOf({ db }, layer.name), [change.feature]);
  if (!row) return undefined;
  // A feature that has gone on under another name may be another business's now.
  const own = row.story.listings.filter(({ state }) => state !== "changed");
  const sources = new Map(own.map(({ feature, source }) => [feature, source]));
  if (change.kind === "hide") {
    const ids = new Map((await listSources(db)).map(({ name, id }) => [name, id]));
    const edits = [...sources].map(
      ([feature, source]): NewEdit => ({
        change: { kind: "hide", feature },
        featureId: feature,
        sourceId: ids.get(source),
      }),
    );
    return edits.length ? edits.reverse() : undefined;
  }
  const lined = linedFieldsOf(layer).filter(({ column }) => keyOfName(column) === keyOfName(change.field));
  const edits = (await featuresById(db, layer, [...sources.keys()], "pin")).flatMap(({ id }) => {
    const [whole, ...parts] = lined.filter(({ source }) => source === sources.get(id));
    // Left as it is, that listing would part from the others.
    if (parts.length) {
      const fields = [whole, ...parts].map((one) => one?.field).join(", ");
      throw faultIn(
        "field",
        `${sources.get(id)} has that in several fields (${fields}). Edit each of the row's listings.`,
      );
    }
    return whole ? { ...change, feature: id, field: whole.field } : [];
  });
  if (edits.length) return edits;
  throw faultIn("field", `None of that row's listings has a field that goes to "${change.field}".`);
}
