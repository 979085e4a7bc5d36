import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { permitReply } from "./permit-service.ts";
import { SITES } from "./sites/index.ts";
import { framed } from "./sites/site.ts";

export interface SampleWeb {
  /** Its address and port. */
  host: string;
  close(): Promise<unknown>;
}

/** Serves the sample sites on loopback, at `port` if that is free, so that stored links go on working. */
export async function serveSites(port: number, visitOf: (site: string) => Promise<number>): Promise<SampleWeb> {
  const server = createServer(async (request, response) => {
    const json = permitReply(new URL(request.url ?? "/", "http://127.0.0.1"));
    if (json) return void response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(json));
    const [, folder, name = ""] = (request.url ?? "").split("/");
    const pdf = await SITES.find((site) => site.name === folder)?.document?.(name);
    if (pdf) return void response.writeHead(200, { "content-type": "application/pdf" }).end(pdf);
    const html = await pageAt(request.url ?? "/", visitOf).catch(() => undefined);
    response.writeHead(html ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(html ?? "Not found");
  });
  const listen = (at: number): Promise<unknown> => once(server.listen(at, "127.0.0.1"), "listening");
  await listen(port).catch(() => listen(0));
  return {
    host: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

async function pageAt(path: string, visitOf: (site: string) => Promise<number>): Promise<string | undefined> {
  const { pathname, searchParams } = new URL(path, "http://127.0.0.1");
  const site = SITES.find(({ name }) => pathname === `/${name}/`);
  if (site) return site.page(searchParams, await visitOf(site.name));
  const links = SITES.map(({ name }) => `<li><a href="/${name}/">${name}</a></li>`);
  return pathname === "/" ? framed("Larkfield online", `<ul>${links.join("")}</ul>`) : undefined;
}
