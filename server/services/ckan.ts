import { FetchError } from "../model/source/fetch-error.ts";
import { type Answer, isRowList, type Lead, type Loose, type Rows, type Service, withParams } from "./service.ts";

const PAGE_PATH = /^(.*?)\/dataset\/([^/]+)(?:\/resource\/([^/]+))?\/?$/;
const ACTION_PATH = /^(.*?)\/api\/(?:3\/)?action\//;
const SEARCH_PATH = /\/action\/datastore(_search|\/search(\.json)?)$/;
const PAGE_SIZE = 1000;
const NOT_DATA = /^(pdf|docx?|html?|png|jpe?g|wms)$/i;
/** A resource that has been loaded again is numbered afresh, so these tell rows apart only within one reading. */
const OWN_COLUMNS = ["_id", "_full_text", "rank"];

/** A CKAN portal, and the DKAN ones that answer in its way. */
export const CKAN: Service = {
  name: "CKAN",
  fromLink(link): Lead | undefined {
    if (SEARCH_PATH.test(link.pathname)) return { table: { url: link.href } };
    const [, root, dataset, resource] = PAGE_PATH.exec(link.pathname) ?? [];
    // Opendatasoft's pages are under /explore.
    if (!dataset || root?.endsWith("/explore")) return undefined;
    const action = `${link.origin}${root?.replace(/\/[a-z]{2}(_[A-Z]{2})?$/, "")}/api/3/action`;
    return { url: resource ? `${action}/resource_show?id=${resource}` : `${action}/package_show?id=${dataset}` };
  },
  fromReply(answer): Lead | undefined {
    const result = [resultOf(answer)].flat()[0];
    const root = `${answer.url.origin}${ACTION_PATH.exec(answer.url.pathname)?.[1] ?? ""}`;
    const resources: Loose[] | undefined = result?.resources ?? (result?.id && "url" in result ? [result] : undefined);
    const withData = resources?.filter(({ format, datastore_active }) => datastore_active || !NOT_DATA.test(format));
    const [only, ...others] = withData ?? [];
    if (!withData) return undefined;
    const searchOf = ({ id }: Loose): string => `${root}/api/3/action/datastore_search?resource_id=${id}`;
    if (only && !others.length)
      return only.datastore_active
        ? { table: { url: searchOf(only), title: result.title ?? only.name } }
        : { url: only.url };
    return {
      choices: withData.map(({ id, name, format }) => ({
        title: [name, format && `(${format})`].filter(Boolean).join(" "),
        data: `${root}/dataset/${result.name}/resource/${id}`,
      })),
    };
  },
  rowsIn(answer): Rows | undefined {
    const { records, fields, total, total_was_estimated } = resultOf(answer) ?? {};
    if (!isRowList(records)) return undefined;
    const isOwn = (name: string): boolean => !OWN_COLUMNS.includes(name);
    const features = records.map((row) => ({
      geometry: null,
      properties: Object.fromEntries(Object.entries(row).filter(([name]) => isOwn(name))),
    }));
    return {
      set: { features, columns: fields?.map(({ id }: Loose) => id).filter(isOwn) },
      marks: records.every((row) => "_id" in row) ? records.map((row) => String(row._id)) : undefined,
      total: total_was_estimated ? undefined : Number(total) || undefined,
    };
  },
  // DKAN has no `_id` to sort by.
  pageUrl: ({ url }, { offset }) =>
    withParams(url, { limit: PAGE_SIZE, offset, ...(url.includes("datastore_search") && { sort: "_id" }) }),
};

function resultOf({ json, url }: Answer): Loose {
  if (json?.success === false && json.error)
    throw new FetchError(`${url.origin}${url.pathname} answered: ${json.error.message ?? JSON.stringify(json.error)}`);
  return json?.success === true ? json.result : undefined;
}
