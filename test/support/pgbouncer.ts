import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { vi } from "vitest";
import { signPrivately } from "./authority.ts";
import { folderWith } from "./folder.ts";
import { has } from "./needs.ts";
import { startSite } from "./site.ts";

const program = [...process.env.PATH.split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "pgbouncer"))
  .find(existsSync);

export const hasPgBouncer = has(
  "PgBouncer",
  process.env.TEST_DATABASE_URL && program,
  "Install it, and set TEST_DATABASE_URL.",
);

/** A small pool in transaction mode before a database. It takes only TLS, under a private authority. */
export async function startPgBouncer(databaseUrl) {
  const { hostname, port, pathname, username, password } = new URL(databaseUrl);
  const probe = await startSite(() => undefined);
  await probe.close();
  const ownPort = new URL(probe.url).port;
  const cwd = folderWith({ users: `"${username}" "${password}"\n` });
  const { authority } = signPrivately(cwd);
  const settings = `[databases]
* = host=${hostname} port=${port || 5432}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${ownPort}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
client_tls_sslmode = require
client_tls_key_file = site.key
client_tls_cert_file = site.pem
`;
  writeFileSync(join(cwd, "pgbouncer.ini"), settings);
  // It refuses to run as root.
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : {};
  if (user.uid) for (const name of [".", ...readdirSync(cwd)]) chownSync(join(cwd, name), user.uid, user.gid);
  const child = spawn(program, ["pgbouncer.ini"], { cwd, ...user });
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  await vi.waitUntil(() => log.includes("process up"), 20_000);
  const plainUrl = `postgres://${username}:${password}@127.0.0.1:${ownPort}${pathname}`;
  return {
    plainUrl,
    authority,
    url: `${plainUrl}?sslmode=verify-full&sslrootcert=${authority}`,
    stop: () => child.kill("SIGKILL") && once(child, "close"),
  };
}
