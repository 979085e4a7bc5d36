import type { Command } from "commander";
import type { Sent } from "../../contract/sent.ts";
import type { AddedLink, ReferenceReport } from "../../contract/town.ts";
import { GeogleanError, NeedsPersonError, UsageError } from "../../model/errors.ts";
import type { ShownLink } from "../../model/town/link.ts";
import type { ApiClient } from "../support/api-client.ts";
import { followTown } from "../support/follow-town.ts";
import { say, show } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";

export function addLinkCommands(reference: Command): void {
  reference
    .command("refresh")
    .description("read a file's link again")
    .argument("<name>", "as `reference list` shows it")
    .option("--accept", "take the copy that is held")
    .action(refresh);
  reference
    .command("unlink")
    .description("forget a file's link; the file stays in use")
    .argument("<name>", "as `reference list` shows it")
    .action(async (name: string, _: object, command: Command) => {
      await withApi(command, (api) => api.post("/api/reference/links/remove", { name }));
      say(`${name} stays in use, and is no longer read from its link.`);
    });
}

export async function addFromLink(
  api: ApiClient,
  fields: Record<string, unknown> & { schedule?: string },
): Promise<Sent<ReferenceReport>> {
  const schedule = fields.schedule === "" ? null : fields.schedule;
  const added = await api.post<AddedLink>("/api/reference/links", { ...fields, schedule });
  if (!("choices" in added)) return added;
  throw new UsageError(`The link names several layers or files. Choose one with --layer: ${added.choices.join("; ")}.`);
}

export function describeLink({ file, host, schedule, outcome, message }: Sent<ShownLink>): string {
  const when = schedule ? `on the schedule "${schedule}"` : "only when asked";
  return `${file} is read from ${host}, ${when}. Last reading: ${outcome}. ${message}`.trim();
}

function refresh(name: string, { accept }: { accept?: boolean }, command: Command): Promise<void> {
  return withApi(command, async (api) => {
    const link = await api.post<ShownLink>("/api/reference/links/refresh", { name, accept });
    if (link.outcome === "held") throw new NeedsPersonError(`${link.message} Add --accept to take it.`);
    if (link.outcome === "failed") throw new GeogleanError(link.message);
    show(describeLink(link));
    await followTown(api);
  });
}
