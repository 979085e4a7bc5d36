import { join } from "node:path";
import type { Command } from "commander";
import type { RunningServer } from "../../api/server.ts";
import type { SampleWeb } from "../../sample/serve-sites.ts";
import { ApiClient } from "../support/api-client.ts";
import { dataFolderOf } from "../support/data-folder.ts";
import { followRun } from "../support/follow-run.ts";
import { say } from "../support/say.ts";
import { portOption, serve } from "./serve.ts";

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description(
      "crawl the sample town's sites and serve its map; its data folder is ./geoglean-demo unless one is named",
    )
    .addOption(portOption())
    .action(demo);
}

async function demo({ port }: { port: number }, command: Command): Promise<void> {
  const dataFolder = dataFolderOf(command, "geoglean-demo");
  // The sample's sites are on loopback, where no proxy could reach them.
  const settings = { ...(await import("../../model/settings.ts")).readSettings(), GEOGLEAN_PROXY: undefined };
  let web: SampleWeb | undefined;

  async function prepare(server: RunningServer): Promise<void> {
    const { openSampleTown, setUpSampleTown } = await import("../../sample/set-up.ts");
    web = await openSampleTown(server.context);
    settings.GEOGLEAN_ALLOW_HOSTS.push(web.host);
    const runIds = await setUpSampleTown(server.context, web, join(dataFolder, "sample"));
    for (const runId of runIds) await followRun(new ApiClient(server), runId, say);
    await (await import("../../sample/back-issues.ts")).crawlBackIssues(server.context);
    say(`The town's own sites are at http://${web.host}/`);
  }

  await serve({ dataFolder, settings, port, host: "127.0.0.1", prepare }).finally(() => web?.close());
}
