import { type Lead, paramOf, type Service, withParams } from "../service.ts";

const ITEM_PAGE = /^(.*)\/home\/item\.html$/i;
const HUB_PAGE = /^\/(?:datasets|maps)\/(?:([\da-f]{32}(?:_\d+)?)|([^/]+::[^/]+))/i;
const ITEM = /\/sharing\/rest\/content\/items\/([\da-f]{32})$/i;
const SERVICE = /\/(Feature|Map)Server\/?$/i;

/** The page about a layer, on an ArcGIS portal or a Hub site. */
export const ARCGIS_PORTAL: Service = {
  name: "ArcGIS Hub",
  fromLink(link): Lead | undefined {
    const [portal, item] = [ITEM_PAGE.exec(link.pathname)?.[1], paramOf(link, "id")];
    if (portal !== undefined && item)
      return { url: `${link.origin}${portal}/sharing/rest/content/items/${encodeURIComponent(item)}?f=json` };
    const [, id, slug] = HUB_PAGE.exec(link.pathname.replaceAll(/%3A/gi, ":")) ?? [];
    const datasets = `${link.origin}/api/v3/datasets`;
    if (slug) return { url: withParams(datasets, { "filter[slug]": slug }) };
    return id
      ? {
          url: `${datasets}/${id}`,
          orElse: { url: `${link.origin}/sharing/rest/content/items/${id.slice(0, 32)}?f=json` },
        }
      : undefined;
  },
  fromReply({ json, url, link }): Lead | undefined {
    const isItem = ITEM.test(url.pathname) && json?.id;
    const described = isItem ? json : url.pathname.startsWith("/api/v3/datasets") && [json?.data].flat()[0]?.attributes;
    if (!described) return undefined;
    // An item that is a file has no address of its own.
    if (!described.url) return isItem ? { url: `${url.origin}${url.pathname}/data` } : undefined;
    const layer = paramOf(link, "sublayer") ?? paramOf(link, "layer") ?? /[\da-f]{32}_(\d+)/i.exec(link.pathname)?.[1];
    const hasLayer = /^\d+$/.test(layer ?? "") && SERVICE.test(described.url);
    return { url: hasLayer ? `${described.url.replace(/\/$/, "")}/${layer}` : described.url };
  },
};
