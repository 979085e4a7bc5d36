import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ApiClient } from "../../server/cli/support/api-client.ts";
import { isActive } from "../../server/model/source/run.ts";
import { mapAddress, startCli } from "../support/cli.ts";

/** Starts `geoglean serve` as a user would. */
export async function serve(env) {
  const server = startCli(["serve", "--port", "0"], { env: { ...env, GEOGLEAN_ALLOW_HOSTS: "127.0.0.1" } });
  await mapAddress(server);
  const address = JSON.parse(readFileSync(join(env.GEOGLEAN_DATA, "server.json"), "utf8"));
  const api = new ApiClient(address);
  return {
    ...address,
    api,
    pid: server.child.pid,
    /** Waits for a run, which must publish this many new features. */
    async published(started, added) {
      let run = started;
      while (isActive(run.status)) run = await sleep(200).then(() => api.get(`/api/runs/${run.id}`));
      if (run.report?.changes?.added !== added) throw new Error(`The run ended ${JSON.stringify(run.report)}`);
    },
    async stop() {
      server.child.kill();
      process.stderr.write((await server.finished).stderr);
    },
  };
}

/** A licence register of Northby's shops, as a CSV. */
export function registerCsv(shops) {
  const row = ({ name, address, phone, note }, n) =>
    `L-${100_000 + n},${name},${address},${phone},${note},2027-0${1 + (n % 9)}-1${n % 10},${n % 7 ? "Active" : "Lapsed"},"$1,${100 + (n % 900)}"`;
  return ["Licence,Name,Address,Phone,Note,Expires,Status,Fee", ...shops.map(row)].join("\n");
}
