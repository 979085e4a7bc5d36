import { printMap } from "../../app/print/print-map.ts";
import { MEGABYTE, readUserFile } from "../../lib/files.ts";
import { validate } from "../../lib/validate.ts";
import { UsageError } from "../../model/errors.ts";
import { printedMap } from "../../model/layer/printed-map.ts";
import { type Route, route } from "../http/route.ts";
import { withUploads } from "../http/uploads.ts";

const LIMITS = { maxFiles: 2, maxFileBytes: 30 * MEGABYTE };

export const printRoutes: Route[] = [
  route({
    method: "post",
    path: "/api/print",
    role: "viewer",
    forScreen: true,
    takes: "multipart/form-data",
    gives: "application/pdf",
    summary: "Set a page around a picture of the map, as PDF or PNG. Stores nothing",
    handle: (context, _, request, response) =>
      withUploads(
        request,
        response,
        async ([picture, page]): Promise<void> => {
          if (!picture || !page) throw new UsageError("Send the map's picture, and then what the page says.");
          const printed = validate(printedMap, jsonIn(page), "The page");
          const bytes = await printMap(context.db, printed, picture);
          response.type(printed.format).send(Buffer.from(bytes));
        },
        LIMITS,
      ),
  }),
];

function jsonIn(path: string): unknown {
  try {
    return JSON.parse(String(readUserFile(path, LIMITS.maxFileBytes)));
  } catch {
    throw new UsageError("What the page says is not valid JSON.");
  }
}
