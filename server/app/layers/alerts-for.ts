import { titleFieldAmong } from "../../model/layer/label.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import type { Alert } from "../../model/source/alert.ts";
import type { Sql } from "../../store/db/database.ts";
import { indexOf } from "../../store/layers/layer-index.ts";

/** As the watch on an area writes one: the change, the record's title and its address. */
const LINE = /^(added|changed|moved|gone): (.*?) \(/;
const REST = /^and \d+ more$/;

/**
 * A layer's area alerts as its reader may have them. They were written with no thought of grants and edits, so under
 * those a line keeps only a title that the reader can see on the map.
 */
export async function alertsFor(sql: Sql, layer: Layer, alerts: Alert[]): Promise<Alert[]> {
  if (!layer.grant || !alerts.length) return alerts;
  const field = titleFieldAmong(layer.grant.fields);
  const column = columnsOf(layer).find((one) => one.field === field);
  const titles = new Set(field && column ? await (await indexOf(sql, layer)).cells(column) : []);
  const shown = (line: string): string | [] => {
    const [, change, title = ""] = LINE.exec(line) ?? [];
    if (change) return `${change}: ${titles.has(title) ? title : "a record"}`;
    return REST.test(line) ? line : [];
  };
  return alerts.map((alert) => ({ ...alert, body: alert.body.split("\n").flatMap(shown).join("\n") }));
}
