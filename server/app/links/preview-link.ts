import type { LinkPreview } from "../../contract/links.ts";
import type { Context } from "../../ingest/context.ts";
import { lookupsFor } from "../../ingest/crawl/reader.ts";
import { LINK } from "../../ingest/kinds/link/link.ts";
import { type LinkReply, readLinkReply } from "../../ingest/kinds/link/read-reply.ts";
import type { StoredLink } from "../../ingest/kinds/link/records.ts";
import { localeOf } from "../../ingest/locale.ts";
import { storedGazetteer } from "../../ingest/stored-gazetteer.ts";
import { besideGazetteer, inPool, READING_FILES } from "../../ingest/threads.ts";
import { UsageError } from "../../model/errors.ts";
import type { DataRecord } from "../../model/record.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import { secretsOf, textMasker } from "../../model/source/secrets.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import { followLink } from "./follow-link.ts";

const MAX_ROWS_SHOWN = 200;
/** A meeting's agenda is often empty, and a condition may leave nothing of a page. */
const MAX_REPLIES = 12;

const readInPool = inPool(import.meta.url, read, READING_FILES);
const locateSample = besideGazetteer(import.meta.url, locate);

/** The first rows of a data link, located, or what there is to choose from. Stores nothing. */
export async function previewLink({ db, settings }: Context, source: SourceSettings): Promise<LinkPreview> {
  const preview: LinkPreview = { data: source.data ?? "", query: source.query, fields: [], records: [], notes: [] };
  const mask = textMasker(secretsOf(source, settings.secrets));
  let replies = 0;
  try {
    for await (const reply of followLink(settings, source, (request, fetched) =>
      readInPool(db, source, request, fetched),
    )) {
      const { choices, isPage, title, note, records, follow, count, evidence } = reply;
      Object.assign(preview, {
        choices,
        isPage,
        title: title ?? preview.title,
        total: evidence?.total ?? preview.total,
      });
      if (note) preview.notes.push(mask(note));
      const { learned } = (reply.learned ?? {}) as StoredLink;
      if (learned) {
        const { address, key, point, isWeighed } = learned.columns;
        const shown = JSON.parse(JSON.stringify(records), (_, value) =>
          typeof value === "string" ? mask(value) : value,
        );
        const isWhole = !follow.length && !evidence?.stuck;
        const total = isWhole && !evidence?.total && replies < 2 ? count : preview.total;
        const located = await locateSample(db, source, { learned }, shown);
        return {
          ...preview,
          total,
          fields: learned.fields,
          address,
          key,
          hasPoints: Boolean(point && !isWeighed),
          records: located,
        };
      }
      if (++replies === MAX_REPLIES) break;
    }
    return preview;
  } catch (error) {
    // Here a link that cannot be read is for the person who gave it to put right.
    throw error instanceof FetchError ? new UsageError(mask(error.message)) : error;
  }
}

async function read(
  sql: Sql,
  settings: SourceSettings,
  request: PageRequest,
  fetched: FetchedPage,
): Promise<LinkReply & { count: number }> {
  const [locale, town] = [await localeOf(sql, settings), await readSetting(sql, "town")];
  const lookups = { ...lookupsFor(sql, { sourceId: 0 }), lastStored: async () => undefined };
  const {
    records,
    shapes: _,
    ...reply
  } = await readLinkReply({ settings, locale, country: town?.country, lookups }, request, fetched);
  return { ...reply, records: records.slice(0, MAX_ROWS_SHOWN), count: records.length };
}

async function locate(
  sql: Sql,
  settings: SourceSettings,
  stored: StoredLink,
  records: DataRecord[],
): Promise<LinkPreview["records"]> {
  const [gazetteer, reader] = [await storedGazetteer(sql), LINK.open(settings, stored)];
  return records.map((record, found) => ({
    found,
    record,
    located: gazetteer && reader.locate((within) => within(gazetteer), record),
  }));
}
