import { UsageError } from "../model/errors.ts";
import type { Aliases } from "../model/town/reference.ts";
import { geocode } from "./geocode.ts";
import type { Gazetteer } from "./index/gazetteer.ts";

/** An alias for a street or a place that is not there would do nothing, and the user would not know. */
export function checkAliases(gazetteer: Gazetteer, aliases: Aliases | undefined): void {
  for (const [alias, name] of Object.entries(aliases?.streets ?? {})) {
    if (!gazetteer.streets.labelled(name)) throw lacking(alias, name, "Write that street as the town's files do.");
  }
  for (const [alias, name] of Object.entries(aliases?.places ?? {})) {
    if (geocode(gazetteer, name).status !== "matched")
      throw lacking(alias, name, "Give a named place, an address or a crossing that geocodes to one pin.");
  }
}

function lacking(alias: string, name: string, fix: string): UsageError {
  return new UsageError(`The alias "${alias}" stands for "${name}", which the town's files lack. ${fix}`);
}
