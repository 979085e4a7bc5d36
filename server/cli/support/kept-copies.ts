import type { Sent } from "../../contract/sent.ts";
import type { KeptCopy } from "../../model/town/kept.ts";

export function howToRestore(command: "reference" | "imagery", name: string): string {
  const word = /^[\w.][\w.-]*$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
  return `To have it back: geoglean ${command} restore ${word}`;
}

export function describeKept({ name, copy, keptAt }: Sent<KeptCopy>, what: string, timeZone: string): string {
  const time = new Date(keptAt).toLocaleString("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
  return `kept: ${name}, copy ${copy}, in use until ${time}: ${what}`;
}
