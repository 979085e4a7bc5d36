import { type Definition, definitionOf, fieldsIn, layerOf } from "../../ingest/definition.ts";
import { isSame } from "../../ingest/differences.ts";
import { kindOf } from "../../ingest/kinds/kinds.ts";
import { replacesAll } from "../../ingest/publish/gate.ts";
import { doubtsAboutColumns } from "../../ingest/publish/new-columns.ts";
import { type Actor, ForbiddenError, hasRole } from "../../model/account.ts";
import type { Run } from "../../model/source/run.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import { isAmong } from "../../model/town/town.ts";
import { isShared } from "../../store/access/layer-grants.ts";
import type { Sql } from "../../store/db/database.ts";
import { getRun } from "../../store/runs/runs.ts";
import type { Source } from "../../store/sources/sources.ts";

const SECRET_QUOTE = "${GEOGLEAN_SECRET_";
const MAX_NAMED = 10;

/**
 * Whoever says where a secret is sent can read it, by sending it to a site of their own. So only an admin may quote
 * one. An editor may still change a source that does, so long as its sites and its credentials stay as they are.
 */
export function guardSecrets({ role }: Actor, before: SourceSettings | undefined, after: SourceSettings): void {
  if (hasRole(role, "admin") || !JSON.stringify(after).includes(SECRET_QUOTE)) return;
  if (before && isSame(whereSecretsGo(before), whereSecretsGo(after))) return;
  throw new ForbiddenError(
    "Only an admin may quote a GEOGLEAN_SECRET_… variable, or change the sites, headers, cookies, query, form or webhook of a source that does.",
    [],
  );
}

/**
 * An editor may keep a layer that outsiders read up to date, but not change what it is: its name, its sources, their
 * pages and their fields.
 */
export async function guardSharedLayers(
  sql: Sql,
  { role }: Actor,
  source: Source | undefined,
  after: Definition,
): Promise<void> {
  if (hasRole(role, "admin")) return;
  const layer = layerOf(after.settings);
  if (source && source.layer !== layer && (await isShared(sql, source.layer))) {
    throw onlyAnAdmin(source.layer, "rename it or take a source out of it", "layer");
  }
  if (!(await isShared(sql, layer))) return;
  if (source?.layer !== layer) throw onlyAnAdmin(layer, "add a source to it", "layer");
  if (!isSame(pagesOf(source.settings), pagesOf(after.settings))) {
    throw onlyAnAdmin(layer, "change which pages it is read from", "start");
  }
  // An imported source's own definition may be that of a file which was never published.
  const isFile = kindOf(source.settings).isHandedIn && source.publishedRunId;
  const allowed = fieldsIn(await definitionOf(sql, isFile ? await getRun(sql, isFile) : source));
  const fields = fieldsIn(after);
  const differing = [...fields, ...allowed].filter((one) => !isAmong(one, fields) || !isAmong(one, allowed));
  if (differing.length) {
    throw onlyAnAdmin(layer, `change its fields. These differ: ${differing.slice(0, MAX_NAMED).join(", ")}`);
  }
}

/** A file that keeps none of the layer's records may be any list with the same headings, and a new column anything. */
export async function guardApproval(sql: Sql, { role }: Actor, { layer }: Source, run: Run): Promise<void> {
  const isOther = kindOf(run.settings).isHandedIn && replacesAll(run.report?.figures.turnover, run.settings.gate);
  if (isOther && !hasRole(role, "admin") && (await isShared(sql, layer)))
    throw onlyAnAdmin(layer, "replace all its records");
  if (!hasRole(role, "admin") && (await doubtsAboutColumns(sql, run, run.report?.figures)).length)
    throw onlyAnAdmin(layer, "give it new columns");
}

function onlyAnAdmin(layer: string, deed: string, path?: string): ForbiddenError {
  const message = `Visitors or a token can read the layer ${layer}, so only an admin may ${deed}.`;
  return new ForbiddenError(message, path ? [{ path, message }] : []);
}

function whereSecretsGo({ start, headers, cookies, query, form, notify }: SourceSettings): unknown[] {
  return [[...new Set(start.map((url) => new URL(url).origin))].sort(), headers, cookies, query, form, notify.webhook];
}

function pagesOf(settings: SourceSettings): unknown {
  const { imported, start, body, form, match, headers, cookies, query, next, loadMore, paging, where, table } =
    settings;
  const { documents, archive } = settings;
  const chosenLink = typeof next === "string" && next;
  return imported
    ? "a file"
    : [
        start,
        body,
        form,
        match,
        headers,
        cookies,
        query,
        chosenLink,
        loadMore,
        paging.cursor,
        where,
        table,
        documents,
        archive,
      ];
}
