import { once } from "node:events";

/** Writes to standard output, and waits while a slow reader catches up. */
export async function write(text: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}
