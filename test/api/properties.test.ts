// Seeded properties of the readers of requests.
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { readAddress } from "../../server/api/access/address.ts";
import { readConditions } from "../../server/app/layers/query/conditions.ts";
import { readSettings } from "../../server/model/settings.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { listPage, shops } from "../support/northby.ts";
import { damaged, holds, readsOrRefuses } from "../support/properties.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);

beforeAll(async () => {
  await (await service.source(await service.site(() => listPage(shops(5))), { name: "shops" })).crawl();
});

test("a condition gives back its column, sign and value, whatever signs they hold", () => {
  const text = fc.stringMatching(/^[a-z][a-z=<>~! ]{0,6}[a-z]$/);
  return holds([text, fc.constantFrom("=", "!=", "~"), text], (key, operator, value) => {
    const column = { key, type: "text" };
    expect(readConditions(key + operator + value, [column], "en-US")).toEqual([{ column, operator, value }]);
  });
});

test("a damaged filter is answered or refused, and never fails in the database", () => {
  const sound = [
    ["q", "shop (1) \\d+"],
    ["where", "name~Shop [1]"],
    ["where", "geo_score>=0.5"],
    ["where", "src_first_seen<2026-03-31T09:00:00+02:00"],
    ["where", "src_last_seen=2026-03-31"],
    ["polygon", "-72,42,-71,42,-71,43"],
    ["bbox", "-72,42,-71,43"],
    ["asOf", "2099-03-31"],
  ];
  return holds([fc.oneof(...sound.map(([name, text]) => fc.tuple(fc.constant(name), damaged(text))))], async (pair) => {
    const reply = await fetch(`${service.url}/api/layers/shops/count?${new URLSearchParams([pair])}`);
    expect({ failed: reply.status >= 500, text: await reply.text() }).toMatchObject({ failed: false });
  });
});

test("a token comes out of an address wherever it stands, and the rest stays", () => {
  const [part, token] = [fc.stringMatching(/^[a-f]{1,5}$/), fc.stringMatching(/^[\da-f]{48}$/)];
  return holds(
    [part, fc.array(part), fc.nat(), token, fc.constantFrom("", "/gis")],
    (path, names, at, secret, base) => {
      const urlOf = (query) => `/${path}${query.length ? "?" : ""}${query.join("&")}`;
      const query = names.map((name) => `${name}=1`);
      const inQuery = urlOf(query.toSpliced(at % (query.length + 1), 0, `token=${secret}`));
      for (const url of [`/token/${secret}${urlOf(query)}`, inQuery]) {
        const [request, response] = [{ url: base + url }, { locals: {} }];
        readAddress("https://example.org/gis")(request, response, () => {});
        expect([request.url, response.locals.root]).toEqual([urlOf(query), `https://example.org/gis/token/${secret}`]);
      }
    },
  );
});

test.each([
  ["GEOGLEAN_BASE_URL", "https://gis.example.org:8443/geoglean/"],
  ["DATABASE_URL", "postgres://me:p%40ss@host:5432/town"],
  ["GEOGLEAN_SMTP_URL", "smtps://me:pass@mail.example.org"],
])("a damaged %s is read or refused", (name, sound) =>
  holds(
    [damaged(sound)],
    readsOrRefuses((text) => readSettings({ [name]: text })),
  ),
);
