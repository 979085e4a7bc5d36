import { readFile } from "node:fs/promises";
import express, { Router } from "express";
import { packageFile } from "../../lib/files.ts";
import { originOf } from "./route.ts";

const DATA_PATHS = /^\/(api|layers|tiles|ogc|assets)(\/|$)/;

/** The built web app. Each of its screens has a path of its own, and all of them get the one page. */
export function webApp(): Router {
  const router = Router();
  router.use("/assets", express.static(packageFile("dist/web/assets"), { immutable: true, maxAge: "1y" }));
  router.use(express.static(packageFile("dist/web"), { index: false }));
  // A pattern with no group, which Express would decode: an address with a stray % gets the page too.
  router.get(/^\//, async (request, response, next) => {
    if (DATA_PATHS.test(request.path) || !request.accepts("html")) return next();
    const page = await readFile(packageFile("dist/web/index.html"), "utf8");
    const root = new URL(`${originOf(request)}/`).pathname;
    response.set("cache-control", "no-cache").send(page.replace('<base href="/">', () => `<base href="${root}">`));
  });
  return router;
}
