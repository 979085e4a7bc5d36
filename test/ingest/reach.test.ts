import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { cards, learnFrom, listPage, shops } from "../support/northby.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE, { GEOGLEAN_SECRET_KEY: "s3cret" });
const ALL = shops(25);
const pageOf = (number) => ALL.slice((number - 1) * 10, number * 10);

async function crawl(answer, keysFor = () => ({})) {
  const site = await service.site(answer);
  const source = await service.source(site, keysFor(site.url));
  const run = await source.crawl();
  return { site, source, run, outcome: [run.report.figures.records, run.report.complete] };
}

describe("lists", () => {
  test("page 3's next link points at page 3", async () => {
    const { site, outcome } = await crawl(({ path }) =>
      listPage(pageOf(Number(path[1])), `/${Math.min(Number(path[1]) + 1, 3)}`),
    );
    expect([site.paths(), outcome]).toEqual([
      ["/1", "/2", "/3"],
      [25, true],
    ]);
  });

  test("pagination that never ends stops at the cap, and says so", async () => {
    const endless = ({ path }) => listPage(shops(2, Number(path.slice(1)) * 2), `/${Number(path.slice(1)) + 1}`);
    const { site, run, outcome } = await crawl(endless, () => ({ maxPages: 7 }));
    expect([site.paths().length, outcome]).toEqual([7, [14, false]]);
    expect(run.report.warnings).toEqual([expect.stringContaining("cap of 7 pages")]);
  });

  test.each([
    ["an empty page", (number) => listPage(pageOf(number))],
    ["a 404", (number) => (number > 3 ? undefined : listPage(pageOf(number)))],
    ["the last page again", (number) => listPage(pageOf(Math.min(number, 3)))],
  ])("a templated series ends at %s", async (_, answer) => {
    const byOffset = ({ url }) =>
      url.pathname === "/list" ? answer(url.searchParams.get("from") / 10 + 1) : undefined;
    const { site, outcome } = await crawl(byOffset, (url) => ({
      start: `${url}/list?from={page}`,
      paging: { from: 0, step: 10 },
    }));
    expect([site.paths().at(-1), outcome]).toEqual(["/list?from=30", [25, true]]);
  });

  test("a selector names an unusual next link", async () => {
    const answer = ({ path }) => `${listPage(pageOf(Number(path[1])))}<a class="on" href="/2">Onward</a>`;
    expect((await crawl(answer, () => ({ next: "a.on" }))).outcome).toEqual([20, true]);
  });

  test("a redirect loop is given up", async () => {
    const { run } = await crawl(({ path }) =>
      path === "/1" ? { status: 302, headers: { location: "/1" } } : undefined,
    );
    expect(run.report.reasons).toEqual([expect.stringContaining("redirects more than 5 times")]);
  });

  test("a sitemap index leads to a zipped sitemap, and that to the pages that match", async () => {
    const xml = (root, tag, paths, origin) =>
      `<?xml version="1.0"?><${root}>${paths.map((path) => `<${tag}><loc>${origin}${path}</loc></${tag}>`).join("")}</${root}>`;
    const { site, outcome } = await crawl(
      ({ path, url: { origin } }) =>
        ({
          "/1": xml("sitemapindex", "sitemap", ["/a.xml.gz"], origin),
          "/a.xml.gz": { body: gzipSync(xml("urlset", "url", ["/shop/1?a&amp;b", "/about", "/shop/2"], origin)) },
          "/shop/1?a&b": listPage(pageOf(1), "/elsewhere"),
          "/shop/2": listPage(pageOf(2)),
        })[path],
      () => ({ match: "/shop/" }),
    );
    expect([site.paths().slice(2), outcome]).toEqual([
      ["/shop/1?a&b", "/shop/2"],
      [20, true],
    ]);
  });
});

describe("JSON", () => {
  const wrapper = () => learnFrom(JSON.stringify({ items: ALL }), ALL.slice(0, 3), "json");

  test.each([
    ["a usual key", (next) => ({ json: { links: { next } } }), {}],
    ["a named key", (next) => ({ json: { more: { url: next } } }), { next: "more.url" }],
    [
      "the Link header",
      (next) => ({ json: {}, headers: next ? { link: `</1>; rel="first", <${next}>; rel="next"` } : {} }),
      {},
    ],
  ])("the next page is in %s", async (_, reply, keys) => {
    const answer = ({ path }) => {
      const { json, headers } = reply(path < "/3" ? `/${Number(path[1]) + 1}` : null);
      return { json: { ...json, items: pageOf(Number(path[1])) }, headers };
    };
    expect((await crawl(answer, () => ({ wrapper: wrapper(), ...keys }))).outcome).toEqual([25, true]);
  });

  test("POST pages by number", async () => {
    const answer = ({ method, body }) =>
      method === "POST" ? { json: { items: pageOf(JSON.parse(body).page) } } : undefined;
    const { site, outcome } = await crawl(answer, () => ({ wrapper: wrapper(), body: { page: "{page}", q: "shops" } }));
    expect([site.log[2].body, site.log[2].headers["content-type"], outcome]).toEqual([
      '{"page":2,"q":"shops"}',
      "application/json",
      [25, true],
    ]);
  });

  test("a form pages by cursor", async () => {
    const answer = ({ body }) => {
      const number = new URLSearchParams(body).get("after")?.length + 1;
      return { json: { items: pageOf(number), meta: { after: number < 3 ? "&".repeat(number) : null } } };
    };
    const keys = { wrapper: wrapper(), body: "after={cursor}", paging: { cursor: "meta.after" } };
    expect((await crawl(answer, () => keys)).outcome).toEqual([25, true]);
  });
});

describe("detail pages", () => {
  const listed = (count) => shops(count).map(({ name }, n) => ({ name, link: `shop/${n}` }));
  const detailPage = (n) => `<h1>Shop ${n}</h1><dl><dt>Find us</dt><dd id="at">${shops(1, n)[0].address}</dd></dl>`;
  const keys = () => ({
    wrapper: learnFrom(listPage(listed(5)), listed(3)),
    detail: { link: "link", wrapper: learnFrom(detailPage(0), [{ address: shops(1)[0].address }]) },
  });
  const answerWith =
    (count, broken = () => undefined) =>
    ({ path }) => {
      const n = Number(path.split("/")[2]);
      return path === "/1" ? listPage(listed(count)) : n >= 0 ? (broken(n) ?? detailPage(n)) : undefined;
    };

  test("they merge with the list; when 10 of 80 fail, those stay while a delisted record goes", async () => {
    const { site, source } = await crawl(answerWith(81), keys);
    expect((await source.features()).filter(({ geometry, properties }) => geometry && properties.name)).toHaveLength(
      81,
    );
    site.answer = answerWith(80, (n) => (n < 10 ? { status: 404 } : undefined));
    await source.crawl();
    expect((await source.crawl()).report).toMatchObject({
      complete: false,
      changes: { added: 0, changed: 0, moved: 0, gone: 1 },
    });
    expect(Object.keys(await source.ids()).sort()).toEqual(
      listed(80)
        .map(({ name }) => name)
        .sort(),
    );
  });

  test("a link to a PDF is reported as such, and its record is kept", async () => {
    const pdf = { body: "%PDF-1.7", headers: { "content-type": "application/pdf" } };
    const { run, outcome } = await crawl(
      answerWith(4, (n) => (n === 2 ? pdf : undefined)),
      keys,
    );
    expect([outcome, run.report.warnings]).toEqual([[4, true], [expect.stringContaining("/shop/2 is a document")]]);
  });
});

describe("secrets", () => {
  const quote = (name) => `$\{${name}}`;
  const secret = quote("GEOGLEAN_SECRET_KEY");
  const credentials = () => ({
    headers: { Authorization: `Bearer ${secret}` },
    cookies: { session: secret },
    query: { key: secret },
  });

  test("they reach the source's own site, no other, and no export", async () => {
    const other = await service.site(() => listPage(pageOf(2)));
    const away = { status: 302, headers: { location: `${other.url}/2?key=s3cret` } };
    const answer = ({ url }) => ({ "/1": listPage(pageOf(1), "/2?key=s3cret"), "/2": away })[url.pathname];
    const { site, source, outcome } = await crawl(answer, credentials);
    expect(site.log[1]).toMatchObject({
      path: "/1?key=s3cret",
      headers: { authorization: "Bearer s3cret", cookie: "session=s3cret" },
    });
    expect(outcome).toEqual([20, true]);
    expect(JSON.stringify([other.paths(), other.log.at(-1).headers, await source.features()])).not.toContain("s3cret");
  });

  test("one that is not set is named, and other variables cannot be quoted", async () => {
    const { site, run } = await crawl(
      () => "",
      () => ({ headers: { key: quote("GEOGLEAN_SECRET_OTHER") } }),
    );
    expect(run.report.reasons).toEqual([expect.stringContaining("needs GEOGLEAN_SECRET_OTHER")]);
    await expect(service.source(site, { headers: { key: quote("DATABASE_URL") } })).rejects.toThrow(
      "rename DATABASE_URL",
    );
  });
});

describe.skipIf(!hasBrowser)("rendering", () => {
  const shell = (extra, trigger) => `${listPage([])}${extra}<script>
    let page = 0;
    async function more() {
      const html = await (await fetch("/cards/" + ++page)).text();
      document.getElementById("list").insertAdjacentHTML("beforeend", html);
    }
    more(); ${trigger}</script>`;
  const answerWith =
    (html) =>
    ({ path }) =>
      path === "/1" ? html : path.startsWith("/cards/") ? cards(pageOf(Number(path.slice(7)))) : undefined;

  test("the page's own requests pass the guard", async () => {
    const hidden = await service.site(() => "secret");
    const trigger = `fetch("${hidden.url}/data"); fetch("/bounce"); new WebSocket("${hidden.url.replace("http", "ws")}")`;
    const html = shell(
      `<script src="${hidden.url}/a.js"></script><img src="${hidden.url}/a.png"><iframe src="${hidden.url}"></iframe>`,
      trigger,
    );
    const site = await service.site((request) =>
      request.path === "/bounce" ? { status: 302, headers: { location: hidden.url } } : answerWith(html)(request),
    );
    service.context.settings.GEOGLEAN_ALLOW_HOSTS = [new URL(site.url).host];
    const run = await (await service.source(site, { render: true })).crawl();
    expect([run.report.figures.records, site.paths().includes("/bounce"), hidden.log]).toEqual([10, true, []]);
  });
});
