import { once } from "node:events";
import { createServer, maxHeaderSize, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { codeOf, GeogleanError, messageOf } from "../../model/errors.ts";

// Long enough for the largest upload on a slow line.
const MAX_REQUEST_MINUTES = 60;
const MAX_SHUTDOWN_SECONDS = 10;
const ANY_INTERFACE: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

export interface Listener {
  /** Where this machine reaches it. */
  url: string;
  /** Takes no more requests, and gives those under way some seconds to finish. */
  close(): Promise<void>;
}

export async function listen(port: number, host: string, answer: RequestListener): Promise<Listener> {
  const server = createServer({ requestTimeout: MAX_REQUEST_MINUTES * 60_000 }, answer).on("clientError", refuseUnread);
  await once(server.listen(port, host), "listening").catch((error) => {
    if (codeOf(error) !== "EADDRINUSE") {
      throw new GeogleanError(
        `Cannot listen on port ${port} of ${host}: ${messageOf(error)}. Check --port and --host.`,
      );
    }
    throw new GeogleanError(
      `Cannot listen on port ${port}: it is in use. Stop the program that has it, or choose another with --port.`,
    );
  });
  const reachable = ANY_INTERFACE[host] ?? host;
  return {
    url: `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      const deadline = setTimeout(() => server.closeAllConnections(), MAX_SHUTDOWN_SECONDS * 1000);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}

/** Node's own answer to a request that it cannot read has no words, and a long filter is one that a person can make. */
function refuseUnread(error: Error, socket: Duplex): void {
  const isLong = codeOf(error) === "HPE_HEADER_OVERFLOW";
  if (!isLong || !socket.writable) return void socket.destroy();
  const reason = `The address and headers are longer than the limit of ${maxHeaderSize / 1024} kB. Use a shorter filter.`;
  const head = "HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: application/json\r\nconnection: close";
  socket.end(`${head}\r\n\r\n${JSON.stringify({ error: reason })}`);
}
