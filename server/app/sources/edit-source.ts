import { z } from "zod";
import type { Context } from "../../ingest/context.ts";
import { type Definition, definitionOf } from "../../ingest/definition.ts";
import { byPath, isSame } from "../../ingest/differences.ts";
import { kindOf } from "../../ingest/kinds/kinds.ts";
import { validate } from "../../lib/validate.ts";
import type { Actor } from "../../model/account.ts";
import { NeedsPersonError, NotFoundError, UsageError } from "../../model/errors.ts";
import { sourceSettings } from "../../model/source/source.ts";
import { listReplacedDefinitions } from "../../store/sources/replaced-definitions.ts";
import { findSource, getSource, type Source } from "../../store/sources/sources.ts";
import { changeSource, defineSource, removedMeanwhile, type SavedSource } from "./put-source.ts";
import { parseSource } from "./source-file.ts";

export const settingsEdit = z.object({
  revision: z.string(),
  changes: z.array(
    z.object({
      path: z.string().regex(/^(?!name$)[a-z]+(\.[a-z]+)?$/i),
      from: z.unknown().optional(),
      to: z.unknown().optional(),
    }),
  ),
  replace: z.boolean().optional(),
});

/** Changes some settings, and leaves the others as they now are, whoever set them since the form was opened. */
export function editSettings(
  context: Context,
  name: string,
  { revision, changes, replace }: z.output<typeof settingsEdit>,
  caller: Actor,
): Promise<SavedSource> {
  return changeSource(context, async (tx) => {
    const source = await findSource(tx, name);
    if (!source) throw removedMeanwhile(name);
    const stored = byPath(source.settings);
    const clashes = changes.filter(({ path, from, to }) => !isSame(stored[path], from) && !isSame(stored[path], to));
    const definition = edited(await definitionOf(tx, source), changes);
    const saved = await defineSource(tx, definition, { caller, revision, replace: true });
    if (!clashes.length || replace) return saved;
    throw new NeedsPersonError(
      "Someone else has changed the same settings since you opened them. Saving would undo that.",
    );
  });
}

/** Puts back an earlier definition: by default, the last. The one that it replaces is kept in turn. */
export function restoreSource(
  context: Context,
  name: string,
  id: number | undefined,
  caller: Actor,
): Promise<SavedSource> {
  return changeSource(context, async (tx) => {
    const source = await getSource(tx, name);
    const all = await listReplacedDefinitions(tx, source.id);
    const earlier = all.find((one) => id === undefined || one.id === id);
    if (!earlier) throw nothingToRestore(source, all.length);
    return defineSource(tx, await definitionOf(tx, earlier), { caller, replace: true });
  });
}

function edited({ settings, extraction }: Definition, changes: z.output<typeof settingsEdit>["changes"]): Definition {
  const given: Record<string, unknown> = structuredClone(settings);
  for (const { path, to } of changes) {
    const [key = "", part] = path.split(".");
    given[key] = part ? { ...(given[key] as object), [part]: to ?? undefined } : (to ?? undefined);
  }
  if (!kindOf(settings).isHandedIn) return parseSource({ ...given, ...extraction }, "The source");
  // The rest of an imported source's settings come from its file.
  const own = z.object(sourceSettings.pick({ layer: true, gate: true, notify: true, keepPagesDays: true }).shape);
  return { settings: { ...settings, layer: undefined, ...validate(own, given, "The source") }, extraction };
}

function nothingToRestore({ name }: Source, kept: number): UsageError {
  return kept
    ? new NotFoundError(
        `${name} has no earlier definition of that number. \`geoglean source history ${name}\` lists them.`,
      )
    : new UsageError(`The definition of ${name} has never been replaced, so there is none to put back.`);
}
