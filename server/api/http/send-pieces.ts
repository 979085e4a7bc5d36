import { createReadStream, createWriteStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Response } from "express";

type Pieces = AsyncGenerator<string | Uint8Array>;

/** Sends a download as it is made, in such a way that the client can tell if it is cut off. */
export async function sendPieces(response: Response, pieces: Pieces): Promise<void> {
  if (response.req.httpVersion === "1.0") return sendWithLength(response, pieces);
  // A file that cannot be made fails on its first piece, while there is still time to say why.
  const first = await pieces.next();
  if (!first.done) response.write(first.value);
  await pipeline(pieces, response);
}

/** HTTP/1.0, which many proxies speak, has no chunks: a reply of no stated length ends wherever its connection does. */
async function sendWithLength(response: Response, pieces: Pieces): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "geoglean-download-"));
  const file = join(folder, "whole");
  const left = new AbortController();
  response.once("close", () => left.abort());
  try {
    await pipeline(pieces, createWriteStream(file), { signal: left.signal });
    await pipeline(createReadStream(file), response.set("content-length", String((await stat(file)).size)));
  } catch (error) {
    if (!left.signal.aborted) throw error;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
