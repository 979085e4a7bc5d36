import PQueue from "p-queue";
import { BATCH_ROWS, type Database, type Sql } from "../../../store/db/database.ts";
import { insertRepin, type Pinning, showRepin, writePins } from "../../../store/features/repin.ts";
import { dropOldVolatileValues, dropUnpublished } from "../../../store/features/versions.ts";
import { lockSource } from "../../../store/runs/runs.ts";
import type { Repin } from "./repin.ts";

export interface NewPins {
  after: Pinning;
  pins: Repin[];
  trigger: "review" | "geocode";
  /** The run that was held for them, if one was. */
  runId?: number;
  /** Asked before each step, with the source locked. */
  isCurrent(tx: Sql): Promise<boolean>;
}

type Transaction = Database["transaction"];

const PINS_PER_STEP = BATCH_ROWS / 2;

/** Two at once would undo each other's steps. */
const writing = new PQueue({ concurrency: 1 });

/**
 * Gives a source's features new pins, as a run of their own. Says whether it did: the source is never busy with this,
 * so a crawl may get in first.
 */
export async function publishPins(db: Database, job: NewPins): Promise<boolean> {
  // One transaction keeps other processes out. The embedded database has none to fear, and readers would wait for it.
  const isShown = await (db.kind === "embedded"
    ? writing.add(() => writeInSteps(db.transaction, job))
    : db.transaction((tx) => writeInSteps((work) => work(tx), job)));
  if (isShown) await dropOldVolatileValues(db, job.after.id);
  return isShown;
}

async function writeInSteps(transaction: Transaction, job: NewPins): Promise<boolean> {
  const { after, pins, trigger, isCurrent } = job;
  let runId = 0;
  const step = (work: (tx: Sql) => Promise<void>): Promise<boolean> =>
    transaction(async (tx) => {
      await lockSource(tx, after.id);
      return (await isCurrent(tx)) && work(tx).then(() => true);
    });
  let isGoing = await step(async (tx) => {
    await dropUnpublished(tx, after.id);
    // Until the last step it is a run that no list shows, and whose versions the next to publish will drop.
    runId = job.runId ?? (await insertRepin(tx, after, "review", "cancelled"));
  });
  for (let start = 0; isGoing && start < pins.length; start += PINS_PER_STEP) {
    isGoing = await step((tx) => writePins(tx, after.id, runId, pins.slice(start, start + PINS_PER_STEP)));
  }
  return isGoing && step((tx) => showRepin(tx, runId, trigger, after));
}
