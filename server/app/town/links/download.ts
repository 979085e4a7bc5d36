import { createHash } from "node:crypto";
import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MAX_GIS_BYTES } from "../../../formats/read/read-features.ts";
import type { Context } from "../../../ingest/context.ts";
import { storableName } from "../../../lib/file-names.ts";
import { MEGABYTE } from "../../../lib/files.ts";
import { renameFile, withScratchFolder } from "../../../lib/held-files.ts";
import { UsageError } from "../../../model/errors.ts";
import { FetchError } from "../../../model/source/fetch-error.ts";
import type { LinkChoice } from "../../../model/source/link.ts";
import type { PageEvidence } from "../../../model/source/list-page.ts";
import { secretsOf, textMasker } from "../../../model/source/secrets.ts";
import type { SourceSettings } from "../../../model/source/source.ts";
import { gapsIn } from "../../../services/read-link.ts";
import { followLink } from "../../links/follow-link.ts";
import { readPart } from "./read-part.ts";

/** All that a link gives, as one file. */
export interface Download {
  path: string;
  digest: string;
  /** What the service said of its rows. */
  notes: string[];
}

interface Wanted {
  source: SourceSettings;
  /** The file's name. By default, the publisher's. */
  file?: string;
  signal?: AbortSignal;
}

/** Reads every row of a link into a file that lasts as long as `work` takes. It throws if any row may be missing. */
export async function withDownload<T>(
  context: Context,
  wanted: Wanted,
  work: (download: Download | { choices: LinkChoice[] }) => Promise<T>,
): Promise<T> {
  return withScratchFolder("link", async (folder) => {
    const read = await download(context, wanted, folder).catch((error) => {
      if (!(error instanceof FetchError || error instanceof UsageError)) throw error;
      throw new UsageError(`${withoutKeys(context, wanted.source, error)} Nothing was changed.`);
    });
    return work(read);
  });
}

async function download(
  { db, settings }: Context,
  { source, file, signal }: Wanted,
  folder: string,
): Promise<Download | { choices: LinkChoice[] }> {
  const [unnamed, hash] = [join(folder, ".part"), createHash("sha256")];
  const [pages, notes]: [PageEvidence[], Set<string>] = [[], new Set()];
  let [name, size, replies] = [file, 0, 0];
  for await (const part of followLink(settings, source, (request, fetched) => readPart(db, source, request, fetched))) {
    if (part.choices?.length) return { choices: part.choices };
    if (part.isPage) throw new UsageError("The link is no data service or file, and links to none.");
    if (part.evidence) pages.push(part.evidence);
    for (const note of part.notes) notes.add(note);
    if (part.bytes?.length) {
      name ??= part.name;
      size += part.bytes.length;
      if (size > MAX_GIS_BYTES) throw tooLarge(`${MAX_GIS_BYTES / MEGABYTE} MB`);
      hash.update(part.bytes);
      await appendFile(unnamed, part.bytes);
    }
    if (++replies > source.maxPages) throw tooLarge(`${source.maxPages.toLocaleString("en")} pages`);
    if (part.follow.length || part.isOneOfSeveral) await sleep(source.delayMs, undefined, { signal });
  }
  const gaps = gapsIn(pages);
  if (gaps.length) throw new UsageError(gaps.join(" "));
  if (!size || !name) throw new UsageError("The link gave no rows.");
  const path = join(folder, storableName(name));
  renameFile(unnamed, path);
  return { path, digest: hash.digest("hex"), notes: [...notes] };
}

function tooLarge(limit: string): UsageError {
  return new UsageError(`The link gives over ${limit}, which is the limit. Link to the town's rows alone.`);
}

/** Viewers read this, and it is logged. A key may stand anywhere in an address, so only hosts are named. */
function withoutKeys({ settings }: Context, source: SourceSettings, { message }: Error): string {
  const mask = textMasker(secretsOf(source, settings.secrets));
  return mask(message.replace(/https?:\/\/(?:[^\s/@]*@)?([^\s/?#]+)\S*?(?=[.,:;]?(?:\s|$))/g, "$1"));
}
