import { request } from "node:http";
import { expect, test } from "vitest";
import { ROUTES } from "../../server/api/app.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);

test.each([
  ["/layers/nothing.geojson", 404, "no layer named"],
  ["/layers/nothing.geojson?asOf=03/04/2026", 400, "a date such as"],
  ["/tiles/nothing/1/2/0.pbf", 400, "no such tile"],
  ["/api/runs/99999", 404, "no run 99999"],
  ["/api/runs/first", 400, "must be a number"],
  ["/api/nothing", 404, "openapi.json"],
])("%s answers %i", async (path, status, message) => {
  const reply = await fetch(service.url + path);
  expect([reply.status, (await reply.json()).error]).toEqual([status, expect.stringContaining(message)]);
});

test("every route is described, and no change is made with another server's token", async () => {
  const headers = { authorization: "Bearer another" };
  const { paths } = await service.api.get("/api/openapi.json");
  for (const { method, path, forScreen } of ROUTES) {
    const declared = paths[path]?.[method]?.parameters.filter((parameter) => parameter.in === "path");
    expect(declared?.map(({ name }) => `{${name}}`)).toEqual(forScreen ? undefined : (path.match(/\{\w+\}/g) ?? []));
    if (method === "post")
      expect((await fetch(service.url + path.replace(/\{\w+\}/g, "1"), { method, headers })).status).toBe(401);
  }
});

test.each([{ host: "rebound.example.org" }, { origin: "https://example.org" }])(
  "a request with %j is refused",
  async (headers) => {
    const reply = await new Promise((resolve) => request(`${service.url}/api/layers`, { headers }, resolve).end());
    expect(reply.resume().statusCode).toBe(403);
  },
);
