import { type Lead, type Service, withParams } from "./service.ts";

const PATH = /^(\/spreadsheets\/(?:u\/\d+\/)?d\/(e\/)?[\w-]+)(?:\/(?:edit|view|preview|pubhtml|htmlview))?\/?$/;

/** A Google Sheet that is shared with anyone who has the link, or published. */
export const GOOGLE_SHEETS: Service = {
  name: "Google Sheets",
  fromLink(link): Lead | undefined {
    const [, sheet, isPublished] = PATH.exec(link.pathname) ?? [];
    if (!sheet) return undefined;
    const gid = /gid=(\d+)/.exec(link.hash + link.search)?.[1];
    const [path, params] = isPublished ? ["pub", { output: "csv", gid }] : ["export", { format: "csv", gid }];
    return { url: withParams(`${link.origin}${sheet}/${path}`, params) };
  },
};
