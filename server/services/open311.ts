import { childrenOf, fieldsOf, localName } from "./elements.ts";
import { isRowList, type Loose, paramOf, pointAt, type Rows, type Service, withParams } from "./service.ts";

const PATH = /\/requests\.(json|xml)$/;
const PAGE_SIZE = 100;
/** The standard has no paging, and lets a server stop at this many. Most servers add paging of their own. */
const MOST_IN_ONE_REPLY = 1000;

/** Open311 GeoReport v2. */
export const OPEN311: Service = {
  name: "Open311",
  fromLink: (link) => (PATH.test(link.pathname) ? { table: { url: link.href, title: "service requests" } } : undefined),
  rowsIn({ json, xml, url }, table): Rows | undefined {
    const inXml =
      xml && localName(xml) === "service_requests"
        ? childrenOf(xml).map((one) => fieldsOf(childrenOf(one)))
        : undefined;
    const listed: Loose = inXml ?? json?.service_requests ?? json;
    if (!isRowList(listed) || !(listed.length ? listed.some((row) => "service_request_id" in row) : table))
      return undefined;
    return {
      set: { features: listed.map(({ lat, long, ...properties }) => ({ geometry: pointAt(long, lat), properties })) },
      // A request that is still being filed has only a token.
      marks: listed.map((row) => String(row.service_request_id ?? row.token)),
      key: ["service_request_id"],
      address: ["address"],
      hasMore: listed.length >= MOST_IN_ONE_REPLY || undefined,
      next: table ? withParams(url, { page: Number(paramOf(url, "page") ?? 1) + 1 }) : false,
    };
  },
  pageUrl: ({ url }) => withParams(url, { page_size: PAGE_SIZE, page: 1 }),
};
