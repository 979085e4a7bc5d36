import { isDeadEnd } from "../../crawl/check-reply.ts";
import { withCredentials, withoutCredentials } from "../../crawl/credentials.ts";
import { pageFrom } from "../../crawl/fetch-one.ts";
import { DATA_LIMITS, HttpClient } from "../../crawl/http-client.ts";
import { Visit } from "../../crawl/visit.ts";
import type { Reply } from "../../ingest/kinds/kind.ts";
import { kindOf } from "../../ingest/kinds/kinds.ts";
import type { Settings } from "../../model/settings.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { SourceSettings } from "../../model/source/source.ts";

/** Reads a data link outside any run, behind the guard and robots.txt, a reply at a time for as long as it is asked. */
export async function* followLink<Read extends Pick<Reply, "follow">>(
  settings: Settings,
  source: SourceSettings,
  read: (request: PageRequest, fetched: FetchedPage) => Promise<Read>,
): AsyncGenerator<Read & { fetched: FetchedPage }> {
  const client = new HttpClient(settings);
  const visit = new Visit({
    send: (hop) => client.send({ ...withCredentials(hop, source, settings.secrets), ...DATA_LIMITS }),
  });
  async function get(wanted: string): Promise<FetchedPage> {
    const { url, reply } = await visit.get({ url: wanted });
    return pageFrom(reply, withoutCredentials(url, source));
  }
  try {
    const pending = kindOf(source).firstRequests(source, new Date());
    for (const request of pending) {
      const { url, orElse } = request;
      const fetched = await get(url).catch((error) => (orElse && isDeadEnd(error) ? undefined : Promise.reject(error)));
      const reply = fetched && (await read(request, fetched));
      if (fetched && reply) yield { ...reply, fetched };
      for (const next of reply?.follow ?? [orElse as PageRequest]) pending.push(next);
    }
  } finally {
    await client.close();
  }
}
