import { UsageError } from "../../model/errors.ts";
import { fileOf, type ReferenceLayer } from "../../model/town/reference.ts";
import { LotIndex } from "../lots/lot-index.ts";
import { joinOwners } from "./owners.ts";

/** With fewer of its rows joined, a table is another town's, or its ids are in another column. */
const MIN_SHARE_JOINED = 0.1;

/** Says how the town's parcels and assessor's tables fit each other. A table in `added` that fits hardly any lot is refused. */
export function checkOwners(layers: ReferenceLayer[], added: ReferenceLayer[] = layers): string[] {
  const [parcels = [], tables = []] = ["parcels", "owners"].map((role) =>
    layers.filter((layer) => layer.role === role),
  );
  if (parcels.length === 0) return tables.map(({ name }) => `${name} is of use once the town's parcels are added.`);
  if (parcels.length === 1 && tables.length === 0) return [];
  const lots = new LotIndex(parcels);
  const count = (number: number): string => number.toLocaleString("en");
  const overlaid = parcels.flatMap((layer) => {
    const ids = new Set(layer.entries.map(({ attributes }) => attributes.parcel));
    const taken = lots.all.filter(({ id, file }) => ids.has(id) && file !== fileOf(layer));
    return taken[0]
      ? `${count(taken.length)} lots of ${layer.name} are also in ${taken[0].file}, whose outlines are used. If it is an old copy, remove it: its other lots are still listed.`
      : [];
  });
  const joins = tables.map((table) => {
    const { rows, unjoined } = joinOwners(lots, table);
    const total = table.entries.length;
    if (added.includes(table) && total - unjoined.length < total * MIN_SHARE_JOINED)
      throw new UsageError(
        `${count(total - unjoined.length)} of the ${count(total)} rows of ${table.name} have the id of a lot. Its ids look like ${unjoined[0]}, and the lots' like ${lots.example}. Check that it is this town's, or name its column of ids with --columns parcel=NAME.`,
      );
    const lost = unjoined.length
      ? ` ${count(unjoined.length)} of its rows have an id that no lot has, such as ${unjoined[0]}.`
      : "";
    return `${table.name} gives owners to ${count(rows.size)} of the ${count(lots.all.length)} lots.${lost}`;
  });
  return [...overlaid, ...joins];
}
