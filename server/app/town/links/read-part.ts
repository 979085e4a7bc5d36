import { reproject } from "../../../formats/read/read-gis.ts";
import { lookupsFor } from "../../../ingest/crawl/reader.ts";
import { nameOf } from "../../../ingest/kinds/link/read-file.ts";
import { type LinkReply, openLinkReply, readLinkReply } from "../../../ingest/kinds/link/read-reply.ts";
import { mendAxes } from "../../../ingest/kinds/link/records.ts";
import { inPool, READING_FILES } from "../../../ingest/threads.ts";
import { UsageError } from "../../../model/errors.ts";
import { formatOfBytes } from "../../../model/file-formats.ts";
import type { FetchedPage, PageRequest } from "../../../model/source/page-request.ts";
import type { SourceSettings } from "../../../model/source/source.ts";
import { unreadable } from "../../../page/page.ts";
import { positionsOf } from "../../../reference/place-features.ts";
import type { Sql } from "../../../store/db/database.ts";

/** What one reply adds to the town's file. */
export interface Part extends Pick<LinkReply, "follow" | "choices" | "isPage" | "evidence"> {
  /** A file as it came, or a service's rows as GeoJSON, one feature a line. */
  bytes?: Uint8Array;
  name?: string;
  notes: string[];
  /** Other pages were asked for along with it. */
  isOneOfSeveral?: boolean;
}

const MAX_NAME_LENGTH = 60;

export const readPart = inPool(import.meta.url, read, READING_FILES);

async function read(sql: Sql, settings: SourceSettings, request: PageRequest, fetched: FetchedPage): Promise<Part> {
  const lookups = { ...lookupsFor(sql, { sourceId: 0 }), lastStored: async () => undefined };
  // The town's bounds come from these very rows, so rows that were cut to them would spread with each refresh.
  const reading = { settings, lookups: { ...lookups, townBounds: async () => undefined } };
  const { rows, isFile, title, follow, choices, isPage, evidence } = await openLinkReply(reading, request, fetched);
  const part = { follow, choices, isPage, evidence, notes: [], isOneOfSeveral: request.step?.stage === "part" };
  if (isFile) {
    if (formatOfBytes(fetched.bytes) === "pdf") throw new UsageError(unreadable(fetched.url, fetched.bytes));
    // Only a reply that states its count need have its rows counted.
    const counted = fetched.headers.total ? (await readLinkReply(reading, request, fetched)).evidence : evidence;
    return { ...part, evidence: counted, bytes: fetched.bytes, name: nameOf(fetched) };
  }
  if (!rows) return part;
  const { features, crs, notes = [] } = rows.set;
  if (rows.mayBeSwapped) await mendAxes(rows.set, lookups);
  const positions = features.flatMap(({ geometry }) => (geometry ? positionsOf(geometry) : []));
  if (crs) await reproject(positions, crs);
  const lines = features.map(({ geometry, properties }) => JSON.stringify({ type: "Feature", geometry, properties }));
  const words = (title ?? "").match(/[\p{L}\p{N}_-]+/gu)?.join(" ") ?? "data";
  const name = `${words.slice(0, MAX_NAME_LENGTH).trim()}.geojson`;
  return { ...part, notes, name, bytes: Buffer.from(lines.map((line) => `${line}\n`).join("")) };
}
