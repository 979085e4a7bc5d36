import { DateTime } from "luxon";
import {
  isRowList,
  type Lead,
  type Loose,
  paramOf,
  type Rows,
  type Service,
  type Table,
  withParams,
} from "./service.ts";

interface Listing extends Table {
  /** Such as `Matter`: the start of each of its columns' names. */
  entity: string;
  /** Of an agenda's items: what is known of their meeting. */
  meeting?: Record<string, unknown>;
}

const PATH = /^(.*\/v1\/[^/]+)\/(events|matters)(\/\d+)?(\/eventitems)?\/?$/i;
const PAGE_SIZE = 1000;
/** Each meeting costs a request, and a city's go back for decades. A link's own `$filter` takes the place of this. */
const DAYS_BACK = 365;
/** These change whenever a row is saved, whatever was changed. */
const BOOKKEEPING = /(RowVersion|LastModifiedUtc|Guid)$/;

/** Granicus Legistar's web API. A link to meetings gives the items of their agendas. */
export const LEGISTAR: Service<Listing> = {
  name: "Legistar",
  fromLink(link, at): Lead<Listing> | undefined {
    // The one link that is known by its host: the calendar that people see is on another than its data.
    const client = /^([\w-]+)\.legistar\.com$/.exec(link.hostname)?.[1];
    if (client && /^\/(Calendar\.aspx)?$/i.test(link.pathname))
      return LEGISTAR.fromLink?.(new URL(`https://webapi.legistar.com/v1/${client}/events`), at);
    const [, root, kind = "", id] = PATH.exec(link.pathname) ?? [];
    if (!root) return undefined;
    if (/matters/i.test(kind))
      return id ? undefined : { table: { url: link.href, entity: "Matter", title: "matters" } };
    if (id)
      return { table: { url: `${link.origin}${root}/events${id}/eventitems`, entity: "EventItem", title: "agenda" } };
    const since = DateTime.fromJSDate(at).minus({ days: DAYS_BACK }).toISODate();
    const $filter = paramOf(link, "$filter") ?? `EventDate ge datetime'${since}'`;
    return { table: { url: withParams(link, { $filter }), entity: "Event", title: "agenda items" } };
  },
  rowsIn({ json, url }, listing): Rows<Listing> | undefined {
    if (!isRowList(json)) return undefined;
    const entity = listing?.entity ?? ["EventItem", "Event", "Matter"].find((name) => json[0]?.[`${name}Guid`]);
    if (!entity) return undefined;
    const marks = json.map((row) => String(row[`${entity}Id`]));
    if (entity === "Event" && listing) {
      const parts = json.map((event) => ({
        url: `${url.origin}${url.pathname.replace(/\/$/, "")}/${event.EventId}/eventitems`,
        table: { url: listing.url, title: listing.title, entity: "EventItem", meeting: meetingOf(event) },
      }));
      return { set: { features: [] }, marks, parts };
    }
    const features = json.map((row) => ({
      geometry: null,
      properties: { ...listing?.meeting, ...Object.fromEntries(Object.entries(row).flatMap(withoutBookkeeping)) },
    }));
    return {
      set: { features },
      marks,
      key: [`${entity}Id`],
      address: [],
      prose: ["Title", "Name", "MatterName"].map((name) => entity + name),
      next: entity === "EventItem" ? false : undefined,
    };
  },
  pageUrl: ({ url, entity }, { offset }) =>
    entity === "EventItem" ? url : withParams(url, { $orderby: `${entity}Id`, $top: PAGE_SIZE, $skip: offset }),
};

/** Not its room: an item is about some other place. */
function meetingOf({ EventBodyName, EventDate, EventTime, EventInSiteURL }: Loose): Record<string, unknown> {
  return { EventBodyName, EventDate: EventDate?.slice(0, 10), EventTime, EventInSiteURL };
}

function withoutBookkeeping([name, value]: [string, unknown]): [string, unknown][] {
  return BOOKKEEPING.test(name) ? [] : [[name, typeof value === "string" ? value.replace(/T00:00:00$/, "") : value]];
}
