import { locateRecord } from "../../../geocode/locate-record.ts";
import { textsOf } from "../../../model/record.ts";
import { FetchError } from "../../../model/source/fetch-error.ts";
import { type LinkChoice, parseCondition } from "../../../model/source/link.ts";
import { gapsIn, openLink } from "../../../services/read-link.ts";
import { locateRow } from "../file.ts";
import type { Kind, Reply, ReplyReader } from "../kind.ts";
import { readLinkReply } from "./read-reply.ts";
import type { StoredLink } from "./records.ts";

const MAX_CHOICES_NAMED = 20;

/** A data service, a feed, or a file at a URL. Its columns are learned from each run's first rows. */
export const LINK: Kind<StoredLink> = {
  isHandedIn: false,
  hasOwnFields: true,
  firstRequests: ({ data = "", where = [] }, at) => [openLink(data, { conditions: where.map(parseCondition) }, at)],
  open(settings, { learned }, locale): ReplyReader {
    const { fields = [], columns = { address: [], key: [] }, addressFields = [], prose = [] } = learned ?? {};
    return {
      fields,
      defaults: learned && { key: columns.key, address: addressFields.length ? addressFields : undefined },
      async read(request, fetched, { country }, lookups): Promise<Reply> {
        const {
          choices,
          isPage,
          title: _,
          ...reply
        } = await readLinkReply({ settings, learned, locale, country, lookups }, request, fetched);
        if (choices || isPage) throw new FetchError(whyNoRows(fetched.url, choices ?? []));
        return reply;
      },
      locate: (geocode, record) =>
        geocode((gazetteer) => {
          const located = locateRow(gazetteer, record, { columns, addressFields, blurMetres: settings.blurMetres });
          if (located.geocoding.reason !== "no-address" || !prose.length) return located;
          return locateRecord(gazetteer, { text: prose.flatMap((field) => textsOf(record[field])) });
        }),
    };
  },
  gapsIn,
  remarks: () => [],
};

function whyNoRows(url: string, choices: LinkChoice[]): string {
  if (!choices.length)
    return `${url} is no data service, feed or file, and links to none. If it lists records, teach it.`;
  const named = choices.slice(0, MAX_CHOICES_NAMED).map(({ title, data, match, table }) => {
    return `${title} (${match ? `match: "${match}"` : table ? `table: "${table}"` : `data: ${data}`})`;
  });
  const more = choices.length > named.length ? `, and ${choices.length - named.length} more` : "";
  return `The link names several layers or files. Choose one: ${named.join("; ")}${more}.`;
}
