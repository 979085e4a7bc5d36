import { withoutCredentials } from "../../../crawl/credentials.ts";
import { formatOfBytes } from "../../../model/file-formats.ts";
import type { Bounds } from "../../../model/layer/bounds.ts";
import { FetchError } from "../../../model/source/fetch-error.ts";
import { type LinkChoice, parseCondition } from "../../../model/source/link.ts";
import type { FetchedPage, PageRequest } from "../../../model/source/page-request.ts";
import { readPage } from "../../../page/page.ts";
import { answerOf } from "../../../services/answer.ts";
import { filesLinkedFrom } from "../../../services/file-links.ts";
import { advance, openLink, type Wish } from "../../../services/read-link.ts";
import type { Rows, Table } from "../../../services/service.ts";
import type { Reply } from "../kind.ts";
import { readLinkedFile } from "./read-file.ts";
import { type LinkReading, recordsOfFile, recordsOfRows } from "./records.ts";

export interface LinkReply extends Reply {
  /** The publisher's name for it. */
  title?: string;
  choices?: LinkChoice[];
  /** It is an ordinary page, or JSON of some site's own making. */
  isPage?: boolean;
}

/** About 500 m. A lot on the town's line may have its point on the other side. */
const MARGIN_DEGREES = 0.005;
const HTML = /^\s*(<!--.*?-->\s*|<\?xml[^>]*>\s*)*<(!doctype html|html|head|body|meta|title|div|p|ul|h1|a|script)\b/is;

/** What one reply to a data link gives. */
export async function readLinkReply(
  reading: LinkReading,
  request: PageRequest,
  fetched: FetchedPage,
): Promise<LinkReply> {
  const { rows, isFile, ...reply } = await openLinkReply(reading, request, fetched);
  const conditions = (reading.settings.where ?? []).map(parseCondition);
  if (rows) {
    const table = request.step?.table as Table | undefined;
    const read = await recordsOfRows(reading, rows, table?.canFilter ? [] : conditions);
    return { ...reply, ...read, note: [reply.note, read.note].filter(Boolean).join(" ") || undefined };
  }
  if (!isFile) return reply;
  const file = await readLinkedFile(reading, fetched);
  if ("choices" in file) return { records: [], follow: [], ...file };
  const total = Number(fetched.headers.total) || undefined;
  return {
    ...(await recordsOfFile(reading, file, conditions)),
    title: file.file.replace(/\.[^.]+$/, ""),
    follow: [],
    evidence: { ...reply.evidence, rows: total ? file.set.features.map((_, at) => String(at)) : [], total },
  };
}

/** What a reply is and where it leads, before any records are made of a service's rows or of a file. */
export async function openLinkReply(
  reading: LinkReading,
  request: PageRequest,
  fetched: FetchedPage,
): Promise<LinkReply & { rows?: Rows; isFile?: boolean }> {
  const { settings, lookups } = reading;
  const { step = { stage: "find" } } = request;
  const box = step.stage === "count" ? withMargin(await lookups.townBounds()) : undefined;
  const wish: Wish = { conditions: (settings.where ?? []).map(parseCondition), box };
  const answer = formatOfBytes(fetched.bytes) ? undefined : answerOf(fetched, settings.data ?? fetched.url);
  const progress = answer && advance(step, answer, wish);
  if (progress) {
    return {
      ...progress,
      records: [],
      title: (step.table as Table | undefined)?.title ?? progress.rows?.title,
      follow: progress.follow.map((next) => ({ ...next, url: withoutCredentials(next.url, settings) })),
    };
  }
  if (answer && HTML.test(answer.text.slice(0, 4096))) return readHtml(reading, request, fetched, wish);
  const isOwnJson = answer?.json && !Array.isArray(answer.json) && !/^Feature/.test(answer.json.type);
  if (isOwnJson)
    return request.orElse ? { records: [], follow: [request.orElse] } : { records: [], follow: [], isPage: true };
  const { link = "" } = fetched.headers;
  const isCut =
    /rel="?next/.test(link) || answer?.json?.exceededTransferLimit || answer?.json?.properties?.exceededTransferLimit;
  const stuck = isCut
    ? `${fetched.url} says that there are more rows than it gave. Teach it, as a list of pages.`
    : undefined;
  return { records: [], follow: [], isFile: true, evidence: { rows: [], stuck } };
}

function readHtml({ settings }: LinkReading, request: PageRequest, fetched: FetchedPage, wish: Wish): LinkReply {
  // Many sites answer any address with a page.
  if (request.orElse) return { records: [], follow: [request.orElse] };
  const { stage, hops = 0 } = request.step ?? {};
  if (stage !== "find" || hops) {
    throw new FetchError(
      `${fetched.url} answered with a web page, not with data. Check that it is shared with everyone.`,
    );
  }
  const files = filesLinkedFrom(readPage(fetched.url, fetched.bytes, fetched.headers.contentType), settings.match);
  const [only, ...others] = files;
  if (!only && settings.match)
    throw new FetchError(`${fetched.url} no longer links to a file like "${settings.match}".`);
  const choices = files.map(({ newest: _, ...choice }) => choice);
  if (!only || others.length) return { records: [], follow: [], isPage: true, choices };
  return { records: [], follow: [openLink(only.newest, wish, fetched.fetchedAt, 1)] };
}

function withMargin(bounds?: Bounds): Bounds | undefined {
  return bounds?.map((edge, at) => Number((edge + (at < 2 ? -1 : 1) * MARGIN_DEGREES).toFixed(4))) as
    | Bounds
    | undefined;
}
