import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { has } from "./needs.ts";

export const hasOpenssl = has("openssl", spawnSync("openssl", ["version"]).status === 0, "Install it.");

/** Writes an office's own authority, `office.pem`, and the `site.pem` and `site.key` that it gives a loopback server. */
export function signPrivately(folder, names = "IP:127.0.0.1") {
  const request = (name, ...more) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`];
    execFileSync("openssl", ["req", "-x509", ...key, "-out", `${name}.pem`, "-subj", `/CN=${name}`, ...more], {
      cwd: folder,
      stdio: "ignore",
    });
  };
  request("office");
  request("site", "-CA", "office.pem", "-CAkey", "office.key", "-addext", `subjectAltName=${names}`);
  const [key, cert] = ["site.key", "site.pem"].map((name) => readFileSync(join(folder, name)));
  return { key, cert, authority: join(folder, "office.pem") };
}
