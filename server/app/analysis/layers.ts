import type { LayerFields } from "../../analysis/register/columns.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { fieldsOfLayer } from "../../model/layer/layer-columns.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";

export function fieldsOf(layer: Layer): LayerFields {
  return { name: layer.name, fields: fieldsOfLayer(layer).map((field) => field.name) };
}

/** Whose words for streets and units the listings use. With no town, English ones. */
export async function countryOf(sql: Sql): Promise<string> {
  return (await readSetting(sql, "town"))?.country ?? "US";
}
