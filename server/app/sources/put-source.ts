import type { Context } from "../../ingest/context.ts";
import { type Definition, definitionOf, layerOf } from "../../ingest/definition.ts";
import { differencesOf, isSame, whyAnotherSite } from "../../ingest/differences.ts";
import { readArea } from "../../ingest/publish/area-watch.ts";
import { digest } from "../../lib/digest.ts";
import { faultIn } from "../../lib/validate.ts";
import type { Actor } from "../../model/account.ts";
import { NeedsPersonError, NotFoundError, UsageError } from "../../model/errors.ts";
import type { Difference, SourceSettings } from "../../model/source/source.ts";
import { changingLayers, endOrphanGrants, followRename, isShared } from "../../store/access/layer-grants.ts";
import type { Sql } from "../../store/db/database.ts";
import { activeRun, lockSource, setRunSettings } from "../../store/runs/runs.ts";
import { keepDefinition } from "../../store/sources/replaced-definitions.ts";
import {
  findSource,
  listSources,
  markJoined,
  restartSchedule,
  type Source,
  saveSource,
} from "../../store/sources/sources.ts";
import { guardSecrets, guardSharedLayers } from "./guards.ts";
import { leaveLayer } from "./leave-layer.ts";
import { updateViews } from "./rename-layer.ts";

export interface Putting {
  /** Left out where geoglean itself makes the change. */
  caller?: Actor;
  /** The `revisionOf` the source that the change was made to, if it was opened for that. */
  revision?: string;
  /** The person knows what it replaces. */
  replace?: boolean;
}

export interface SavedSource extends Source {
  /** What differs from before. Left out for a new source. */
  differences?: Difference[];
  /** The layer's old name, if this change renamed it. */
  renamedFrom?: string;
}

type Notify = SourceSettings["notify"];

/** These change nothing in what is read from a page, so a run that is under way takes them at once. */
const LIVE_SETTINGS = [
  "layer",
  "schedule",
  "timezone",
  "delayMs",
  "keepPagesDays",
  "gate",
  "repair",
  "notify",
] as const;

/** Adds or replaces a source. What it replaces is kept, and a run that is under way goes on. */
export function putSource(context: Context, definition: Definition, how: Putting = {}): Promise<SavedSource> {
  return changeSource(context, (tx) => defineSource(tx, definition, how));
}

/** Gives `change` a transaction in which to call `defineSource`, and brings the database's views up to date after. */
export async function changeSource(context: Context, change: (tx: Sql) => Promise<SavedSource>): Promise<SavedSource> {
  const saved = await changingLayers(context.db, change);
  if (saved.differences?.some(({ path }) => path === "layer"))
    await updateViews(context, saved.renamedFrom, saved.layer);
  return saved;
}

export async function defineSource(tx: Sql, definition: Definition, how: Putting): Promise<SavedSource> {
  const { settings, extraction } = definition;
  const old = await findSource(tx, settings.name);
  if (old) await lockSource(tx, old.id);
  const before = old && (await definitionOf(tx, old));
  if (how.caller) {
    guardSecrets(how.caller, before?.settings, settings);
    await guardSharedLayers(tx, how.caller, old, definition);
  }
  refuseSlip(old, before, definition, how);
  await checkAlerts(tx, settings.notify, before?.settings.notify);
  if (!old || !before) return saveSource(tx, settings, extraction);

  const differences = differencesOf(before, definition);
  // A file that follows a file is in the layer's history already.
  const isNextFile = differences.some(({ path, from, to }) => path === "imported" && from && to);
  if (differences.length && !isNextFile) await keepDefinition(tx, old.id, how.caller?.name ?? "geoglean");
  const renamedFrom = (await isRename(tx, old, layerOf(settings))) ? old.layer : undefined;
  const isUnsaid = renamedFrom && !settings.layer && !how.revision && !how.replace;
  if (isUnsaid && (await isShared(tx, renamedFrom))) {
    throw new NeedsPersonError(
      `This names no layer, and so would rename ${renamedFrom}, which visitors or a token read, to ${settings.name}. Write "layer: ${renamedFrom}" in it, or add --replace.`,
    );
  }
  if (!renamedFrom && layerOf(settings) !== old.layer) {
    await leaveLayer(tx, old, "moved");
    await markJoined(tx, old.id);
  }
  const source = await saveSource(tx, settings, extraction);
  if (renamedFrom) await followRename(tx, renamedFrom, source.layer);
  if (source.layer !== old.layer) await endOrphanGrants(tx);
  if (differences.some(({ path }) => path === "schedule" || path === "timezone")) {
    await restartSchedule(tx, source.id, old.paused && Boolean(settings.schedule));
  }
  const run = await activeRun(tx, source.id);
  if (run) await setRunSettings(tx, run.id, withLiveSettings(run.settings, settings));
  return { ...((await findSource(tx, source.name)) as Source), differences, renamedFrom };
}

/** Changes whenever the source's definition does, and differs for a later source of the same name. */
export function revisionOf({ id, extractionId, settings }: Source): string {
  return `${id}.${digest(extractionId, settings)}`;
}

export function withLiveSettings(settings: SourceSettings, newer: SourceSettings): SourceSettings {
  return { ...settings, ...Object.fromEntries(LIVE_SETTINGS.map((key) => [key, newer[key]])) };
}

export function removedMeanwhile(name: string): NotFoundError {
  return new NotFoundError(`The source ${name} was removed while this was open, so nothing was saved.`);
}

function refuseSlip(old: Source | undefined, before: Definition | undefined, after: Definition, how: Putting): void {
  const { name } = after.settings;
  if (how.revision && how.revision.split(".")[0] !== String(old?.id)) throw removedMeanwhile(name);
  if (!old || !before || how.replace) return;
  if (how.revision && how.revision !== revisionOf(old)) {
    throw new NeedsPersonError(`${name} was changed while this was open. Saving would undo that change.`);
  }
  const why = how.revision ? undefined : whyAnotherSite(before, after);
  if (why) {
    throw new NeedsPersonError(
      `There is a source named ${name}, and ${why}. Give this one another name, or add --replace to put it in that one's place.`,
    );
  }
}

/** Only what is new is checked: a district that has since left the town's files must not stop other changes. */
async function checkAlerts(sql: Sql, { webhook, area }: Notify, before: Notify = {}): Promise<void> {
  if (webhook && webhook !== before.webhook && !/^https?:\/\/.|\$\{/i.test(webhook)) {
    throw faultIn("notify.webhook", "The webhook must be an address that begins with http:// or https://.");
  }
  const fault = area && !isSame(area, before.area) && (await readArea(sql, area));
  if (fault instanceof UsageError) throw faultIn("notify.area", fault.message);
}

/** A layer whose only source moves to a free name is the same layer. */
async function isRename(sql: Sql, source: Source, layer: string): Promise<boolean> {
  const others = (await listSources(sql)).filter(({ id }) => id !== source.id);
  return layer !== source.layer && !others.some((other) => other.layer === layer || other.layer === source.layer);
}
