import type { ShownRun } from "../../model/source/run.ts";
import type { ApiClient } from "./api-client.ts";
import { counted, say } from "./say.ts";

/** After a change to the town's files: has the layers geocoded again, and says what came of each. */
export async function followTown(api: ApiClient): Promise<void> {
  for (const { id, source, status, report } of await api.post<ShownRun[]>("/api/reference/follow")) {
    if (status === "published")
      say(`${source} was geocoded again: ${counted(report?.changes?.moved ?? 0, "pin")} moved.`);
    else if (status !== "discarded") {
      const advice = status === "held" ? ` \`geoglean run publish ${id}\` takes the new ones.` : "";
      say(`Warning: ${source} keeps its old pins, and run ${id} is ${status}. ${report?.reasons.join(" ")}${advice}`);
    }
  }
}
