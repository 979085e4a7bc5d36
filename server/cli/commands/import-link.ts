import type { LinkPreview } from "../../contract/links.ts";
import type { Sent } from "../../contract/sent.ts";
import type { RunView } from "../../contract/sources.ts";
import { textsOf } from "../../model/record.ts";
import { type ApiClient, sourcePath } from "../support/api-client.ts";
import { followRun } from "../support/follow-run.ts";
import { counted, show, table } from "../support/say.ts";

const [ROWS_SHOWN, ROW_WIDTH] = [8, 100];

/** Makes a source of a data link, and runs it once. */
export async function importLink(
  api: ApiClient,
  data: string,
  { source, replace, address, key, blurMetres, ...flags }: Record<string, string | string[]>,
  isPreview = false,
): Promise<void> {
  const columns = (names?: string | string[]): string[] | undefined =>
    (names && [names].flat().flatMap((name) => name.split(","))) || undefined;
  const name = String(source ?? flags.layer);
  const definition = {
    ...flags,
    name,
    data,
    address: columns(address),
    key: columns(key),
    blurMetres: blurMetres && Number(blurMetres),
  };
  if (isPreview) return show(describe(await api.post<LinkPreview>("/api/links/preview", definition)));
  await api.post(`/api/links${replace ? "?replace=true" : ""}`, definition);
  await followRun(api, (await api.post<RunView>(`${sourcePath(name)}/crawl`)).id);
}

function describe({ choices, total, fields, notes, records }: Sent<LinkPreview>): string {
  if (choices?.length)
    return `Choose one:\n${table(choices.map(({ title, data, table: own }) => [title, own ?? data]))}`;
  if (!records.length) return "It gave no rows.";
  const rows = records
    .slice(0, ROWS_SHOWN)
    .map(({ record, located }) => [
      located?.geocoding.status ?? "",
      textsOf(record).join(" | ").replaceAll("\n", " ").slice(0, ROW_WIDTH),
    ]);
  const lines = [...(total === undefined ? [] : [`It has ${counted(total, "row")}.`]), ...notes];
  return `${[...lines, `Its fields are: ${fields.join(", ")}.`].join("\n")}\n\n${table(rows)}`;
}
