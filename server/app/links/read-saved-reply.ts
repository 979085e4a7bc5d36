import { pathToFileURL } from "node:url";
import type { Lookups } from "../../ingest/kinds/kind.ts";
import { recordsOfRows } from "../../ingest/kinds/link/records.ts";
import type { DataRecord } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import { answerOf } from "../../services/answer.ts";
import { firstAmong } from "../../services/services.ts";

const NO_TOWN: Pick<Lookups, "townBounds" | "lastStored"> = {
  townBounds: async () => undefined,
  lastStored: async () => undefined,
};

/** The records of one reply of a data service, a feed or a calendar. Nothing, if the page is none of those. */
export async function readSavedReply(page: Page): Promise<{ records: DataRecord[]; remarks: string[] } | undefined> {
  const url = /^https?:/i.test(page.url) ? page.url : pathToFileURL(page.url).href;
  const headers = { contentType: "text/plain; charset=utf-8" };
  const answer = answerOf({ url, bytes: Buffer.from(page.source), headers, fetchedAt: new Date() }, url);
  const rows = firstAmong((service) => service.rowsIn?.(answer))?.found;
  if (!rows) {
    const isDescription =
      answer.json?.fields?.length && answer.json.type ? true : firstAmong((service) => service.fromReply?.(answer));
    return isDescription
      ? { records: [], remarks: [`${page.url} describes a dataset, and holds none of its rows.`] }
      : undefined;
  }
  const { records, note } = await recordsOfRows({ settings: { query: {} }, lookups: NO_TOWN }, rows, []);
  const isPartial = rows.hasMore || rows.next || (rows.total ?? 0) > rows.set.features.length;
  const partial = `${page.url} holds only some of the service's rows. For all of them, make a source with "data".`;
  return { records, remarks: [note ?? [], isPartial ? partial : []].flat() };
}
