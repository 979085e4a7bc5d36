import { createContext, Script } from "node:vm";
import { codeOf, GeogleanError } from "../model/errors.ts";

const context: { work?: () => unknown } = createContext({});
const callWork = new Script("work()");

/**
 * Runs synchronous work, and stops it if it outlasts the limit. `vm` is no sandbox here: its watchdog is the one
 * thing that interrupts a backtracking regular expression without moving the page to another thread.
 */
export function withTimeLimit<T>(limitMs: number, work: () => T, describeOverrun: () => string): T {
  context.work = work;
  try {
    return callWork.runInContext(context, { timeout: limitMs }) as T;
  } catch (error) {
    if (codeOf(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT") throw new GeogleanError(describeOverrun());
    throw error;
  } finally {
    context.work = undefined;
  }
}
