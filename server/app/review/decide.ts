import { addressKeyOf } from "../../geocode/address-key.ts";
import { checkAliases } from "../../geocode/check-aliases.ts";
import { geocode } from "../../geocode/geocode.ts";
import { metresFromBox } from "../../geocode/index/geometry.ts";
import type { Context } from "../../ingest/context.ts";
import { neededGazetteer, neededTown } from "../../ingest/stored-gazetteer.ts";
import { besideGazetteer } from "../../ingest/threads.ts";
import { faultIn } from "../../lib/validate.ts";
import { UsageError } from "../../model/errors.ts";
import type { AliasChoice, Choice, Decision } from "../../model/town/decision.ts";
import { describeReason } from "../../model/town/reasons.ts";
import { hasAlias, mergeTowns, oneAlias, withoutAlias } from "../../model/town/town.ts";
import type { Database, Sql } from "../../store/db/database.ts";
import { getDecision, insertDecision, markUndone } from "../../store/features/decisions.ts";
import { changeTown } from "../../store/town/reference.ts";
import { applyDecisions } from "./apply-decisions.ts";

// A park or a harbour may lie well past the outermost door.
const FARTHEST_PIN_METRES = 5000;

/** Records a person's word on an address, and shows it in every layer. */
export async function decide(
  context: Context,
  { address, choice }: Pick<Decision, "address" | "choice">,
  actor: string,
): Promise<Decision> {
  await checkDecision(context.db, address, choice);
  if (choice.kind === "alias") await addAlias(context.db, choice);
  const decision = await insertDecision(context.db, address, choice, actor);
  await applyDecisions(context);
  return decision;
}

/** The address goes back to the decision before this one, or to the geocoder. */
export async function undo(context: Context, id: number, actor: string): Promise<Decision> {
  const { db } = context;
  const { choice, undoneAt } = await getDecision(db, id);
  if (undoneAt) throw new UsageError(`Decision ${id} has been undone already.`);
  const stored = await neededTown(db);
  if (choice.kind === "alias" && hasAlias(stored, choice.of, choice.alias)) {
    await changeTown(db, (town = stored) => withoutAlias(town, choice.of, choice.alias));
  }
  await markUndone(db, id, actor);
  await applyDecisions(context);
  return getDecision(db, id);
}

export const addAlias = besideGazetteer(import.meta.url, checkAndAdd);

async function checkAndAdd(db: Database, { of, alias, means = "" }: Omit<AliasChoice, "kind">): Promise<void> {
  const gazetteer = await neededGazetteer(db);
  if (of !== "town" && !means) throw faultIn("choice.means", `Say which ${of} "${alias}" means.`);
  const aliases = oneAlias(of, alias, means);
  checkAliases(gazetteer, aliases);
  await changeTown(db, (town = gazetteer.town) => mergeTowns(town, { ...town, aliases }));
}

const checkDecision = besideGazetteer(import.meta.url, check);

async function check(sql: Sql, address: string, choice: Choice): Promise<void> {
  const gazetteer = await neededGazetteer(sql);
  if (!addressKeyOf(gazetteer, address).key) {
    throw new UsageError("A decision needs an address. For records that have none, teach the source where it is.");
  }
  const { ruler, extent, town } = gazetteer;
  const point = choice.kind === "candidate" ? choice.location : choice.kind === "pin" ? choice : undefined;
  if (point && metresFromBox(ruler, [point.lon, point.lat], extent.box) > FARTHEST_PIN_METRES) {
    throw new UsageError(`That point is far outside ${town.name}. Move it, or mark the address as out of town.`);
  }
  if (choice.kind === "alias" && hasAlias(town, choice.of, choice.alias)) {
    throw faultIn("choice.alias", `"${choice.alias}" is an alias already. Change it among the town's aliases.`);
  }
  if (choice.kind !== "text") return;
  const { status, reason } = geocode(gazetteer, choice.text);
  if (status !== "matched")
    throw faultIn("choice.text", `"${choice.text}" gives no pin either. ${describeReason(reason)}`);
}
