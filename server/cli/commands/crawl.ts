import type { Command } from "commander";
import type { Run } from "../../model/source/run.ts";
import { sourcePath } from "../support/api-client.ts";
import { followRun } from "../support/follow-run.ts";
import { withApi } from "../support/with-api.ts";

const DESCRIPTIONS = {
  crawl: "crawl a source now and publish its layer, or resume its interrupted run",
  replay: "read a source's saved pages again with its current settings, fetching nothing",
};

export function addCrawlCommands(program: Command): void {
  for (const [verb, description] of Object.entries(DESCRIPTIONS)) {
    program
      .command(verb)
      .description(description)
      .argument("<source>", "the source's name")
      .action((source: string, _, command: Command) =>
        withApi(command, async (api) => followRun(api, (await api.post<Run>(`${sourcePath(source)}/${verb}`)).id)),
      );
  }
}
