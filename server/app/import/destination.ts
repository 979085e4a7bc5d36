import { faultIn } from "../../lib/validate.ts";
import { NeedsPersonError } from "../../model/errors.ts";
import type { Sql } from "../../store/db/database.ts";
import { listSources, type Source } from "../../store/sources/sources.ts";

export interface Naming {
  layer?: string;
  /** The layer's name, unless several files make up one layer. */
  source?: string;
  /** The person knows that the source belongs to another layer. */
  replace?: boolean;
}

/** The source that a file goes into, and what that is now if it exists. Where the layer leaves a doubt, it asks. */
export async function destinationOf(
  sql: Sql,
  file: string,
  naming: Naming,
): Promise<{ name?: string; earlier?: Source }> {
  const sources = await listSources(sql);
  const name = naming.source ?? sourceFor(file, naming.layer, sources);
  const earlier = sources.find((source) => source.name === name);
  if (earlier && !earlier.settings.imported) {
    throw faultIn(
      "layer",
      `"${name}" is crawled from a site, and a file would replace its records. Choose another layer, or add the file to this one under its own name with --source.`,
    );
  }
  if (earlier && earlier.layer !== naming.layer && !naming.replace) {
    throw new NeedsPersonError(
      `"${name}" is a file of the layer ${earlier.layer}, which would lose its rows. Give this file a name of its own with --source, or add --replace to move it.`,
    );
  }
  return { name, earlier };
}

/** The source that is named after the layer, unless the layer's files suggest that another is meant. */
function sourceFor(file: string, layer: string | undefined, sources: Source[]): string | undefined {
  const files = sources.filter((source) => source.layer === layer && source.settings.imported);
  const namesakes = files.filter(({ settings }) => settings.imported?.file.toLowerCase() === file.toLowerCase());
  const own = sources.find(({ name }) => name === layer);
  if (namesakes.length === 1) return namesakes[0]?.name;
  if (!files.length || own?.layer === layer) return layer;
  const listed = files.map(({ name, settings }) => `${name} (${settings.imported?.file})`).join(", ");
  throw faultIn(
    "layer",
    `The layer ${layer} is made of ${listed}. Name the one that this file replaces, or a new one to add it beside them, with --source.`,
  );
}
