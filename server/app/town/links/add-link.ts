import type { AddedFiles, Answer } from "../../../contract/town.ts";
import type { Context } from "../../../ingest/context.ts";
import { UsageError } from "../../../model/errors.ts";
import type { LinkChoice } from "../../../model/source/link.ts";
import type { SourceSettings } from "../../../model/source/source.ts";
import { fileOf } from "../../../model/town/reference.ts";
import { isAmong } from "../../../model/town/town.ts";
import type { ReferenceOptions } from "../../../reference/read-reference.ts";
import { listLinks, saveLink } from "../../../store/town/links.ts";
import { addFiles } from "../add-files.ts";
import { withDownload } from "./download.ts";

/**
 * Adds what a link gives as one of the town's files, and stores the link. Where it names several layers or files,
 * `choice` is the title of one. Without that, the titles are given back and nothing is stored.
 */
export async function addLink(
  context: Context,
  source: SourceSettings,
  options: ReferenceOptions & Answer,
  choice?: string,
): Promise<AddedFiles | { choices: string[] }> {
  const { db } = context;
  const known = (await listLinks(db)).find(
    ({ settings }) => settings.data === source.data && settings.match === source.match,
  );
  const leftOut = options.leaveOut ?? known?.leftOut ?? [];
  return withDownload(context, { source, file: known?.file }, async (download) => {
    if ("choices" in download) {
      const titles = download.choices.map(({ title }) => title);
      if (choice === undefined) return { choices: titles };
      const chosen = download.choices.find(({ title }) => isAmong(choice, [title]));
      if (!chosen) throw new UsageError(`The link has no layer "${choice}". Choose one of: ${titles.join("; ")}.`);
      return addLink(context, narrowed(source, chosen), options);
    }
    const added = await addFiles(db, [download.path], { ...options, leaveOut: leftOut });
    const [layer] = added.layers;
    if (!layer) throw new UsageError("Every layer of the link is left out, so there is nothing to add.");
    const skipped = [...download.notes, ...added.skipped];
    const { digest } = download;
    await saveLink(db, { file: fileOf(layer), settings: source, leftOut, digest, message: skipped.join(" ") });
    return { ...added, skipped };
  });
}

/** A key goes only to the site for which it was given. */
function narrowed(source: SourceSettings, { data, match }: LinkChoice): SourceSettings {
  const isSameSite = new URL(data).origin === new URL(source.data ?? data).origin;
  return { ...source, data, start: [data], match, ...(!isSameSite && { query: {}, headers: {} }) };
}
