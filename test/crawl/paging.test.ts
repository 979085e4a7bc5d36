import { expect, test } from "vitest";
import { pagingOf } from "../../server/crawl/paging.ts";
import { parseRobots } from "../../server/crawl/robots.ts";
import { withoutSessionId } from "../../server/model/source/session-ids.ts";
import { Page } from "../../server/page/page.ts";
import { listPage, shops } from "../support/northby.ts";

const SITE = "https://example.org";
const records = shops(10);

function pagingAt(path, content, { next = true, body = undefined } = {}) {
  const isJson = typeof content === "object";
  const source = isJson ? JSON.stringify({ items: records, ...content }) : listPage(records) + content;
  const page = new Page(SITE + path, source, isJson ? "json" : "html");
  return pagingOf(
    { request: { kind: "list", url: page.url, body }, page, records },
    { next, paging: { from: 1, step: 1 } },
  );
}

test.each([
  ["<p>30 results</p>", { total: 30 }],
  ["<p>Showing <b>1–10</b> of <b>1,234</b> shops</p>", { total: 1234, isLast: false }],
  ["<p>Showing 1 to 10 of 10 entries (filtered from 57 total entries)</p>", { total: 10, isLast: true }],
  ["<p>Showing 10 of 30</p>", { total: 30 }],
  ['<h2>30 results for "pharmacy"</h2>', { total: 30 }],
  ["<p>We found 30 pharmacies.</p>", { total: 30 }],
  ["<p>Total records: 30</p>", { total: 30 }],
  ["<p>Ergebnisse 1 bis 10 von 1.200</p>", { total: 1200, isLast: false }],
  ["<p>30 résultats</p>", { total: 30 }],
  ["<p>30 imóveis encontrados</p>", { total: 30 }],
  ["<p>共 30 筆</p>", { total: 30 }],
  ["<p>Página 1 de 6</p>", { pages: 6, isLast: false }],
  ["<p>Page 1 of 1</p>", { pages: 1, isLast: true }],
  ["<p>50 results per page</p>", {}],
  ["<p>About 1,200 results</p><p>1000+ listings</p>", {}],
  ["<p>120 reviews, 4.5 of 5</p><p>Serving 5,000 customers</p>", {}],
  ["<p>40 items in your cart</p><p>500 results in other towns</p>", {}],
  ["<aside>900 listings</aside><a href=/x>45 results</a>", {}],
  ['<div class="gallery">Page 1 of 12</div><p>Photo 1 of 12</p>', {}],
  ["<p>Open 9-5, 1-2 of 300 spaces left</p>", {}],
  [{ meta: { total: "55" } }, { total: 55 }],
  [{ count: 10, hits: { total: { value: 55 } } }, { total: 55 }],
  [{ recordsTotal: 90, recordsFiltered: 10 }, { total: 10 }],
  [{ summary: { total: 5400 }, facets: [{ count: 99 }] }, {}],
])("%j claims %j", (content, claims) => {
  const { total, pages, isLast } = pagingAt("/list", content);
  expect({ total, pages, isLast }).toEqual(claims);
});

test.each([
  ["/list?page=0&q=a%20b", "", "/list?page=1&q=a%20b"],
  ["/list?offset=0&limit=8", "", "/list?offset=8&limit=8"],
  ["/list/page/1/", "", "/list/page/2/"],
  ["/list?page=3", '<p class="pager"><a href="?page=2">2</a> 3 <a href="?page=4">4</a></p>', "/list?page=4"],
  ["/list?page=1", "<p>Page 1 of 1</p>", undefined],
  ["/?p=1", "", undefined],
  ["/list?page=57", "", undefined],
  ["/list", { page: 0, totalPages: 3 }, "/list?page=1"],
  ["/list?pg=1", { meta: { nextPage: 2 } }, "/list?pg=2"],
  ["/list?page=1", { meta: { nextPage: null } }, undefined],
  ["/list", { skip: 0, total: 30 }, "/list?skip=10"],
  ["/list", { nextPageToken: "a/b" }, "/list?pageToken=a%2Fb"],
  ["/list", { links: [{ rel: "next", href: "/two" }] }, "/two"],
  ["/list", { total: 10 }, undefined],
])("%s with %j leads to %s", (path, content, next) => {
  expect(pagingAt(path, content).next?.url).toBe(next && SITE + next);
});

test("a number in a posted body is counted on, and a chosen control or key is followed", () => {
  expect(pagingAt("/list", { pages: 3 }, { body: '{"q":"a","page":1}' }).next.body).toBe('{"q":"a","page":2}');
  expect(pagingAt("/list", '<a href="/on"><b>On</b></a>', { next: "b" }).next.url).toBe(`${SITE}/on`);
  expect(pagingAt("/list", { more: { page: 2 } }, { next: "more.page" }).next.url).toBe(`${SITE}/list?page=2`);
});

test.each([
  [`<a href="javascript:__doPostBack('grid','Page$2')">2</a>`, true],
  ["<button>Load more (37 remaining)</button>", true],
  ['<div class="pager"><input type="submit" value="Next"></div>', true],
  ['<a href="#">Next</a><button>Show more</button><form><button>Next</button></form>', false],
  ['<button hidden>Load more</button><div class="pager"><button disabled>Next</button></div>', false],
])("%s offers more that cannot be followed: %s", (html, isStuck) => {
  expect(Boolean(pagingAt("/list", html).stuck)).toBe(isStuck);
});

test.each([
  ["/*?f[0]=", "/s?f[0]=a", false],
  ["/*?f[0]=", "/s?f%5b0%5d=a", false],
  ["/a/%62", "/a/b", false],
  ["/a/b", "/a/%62", false],
  ["/café$", "/caf%C3%A9", false],
  ["/a%2Fb", "/a/b", true],
])("under Disallow: %s, %s is allowed: %s", (rule, path, isAllowed) => {
  expect(parseRobots(SITE, `User-agent: *\nDisallow: ${rule} # why`).allows(SITE + path)).toBe(isAllowed);
});

test.each([
  ["/a;jsessionid=1F.node?b=1", "/a?b=1"],
  ["/a?PHPSESSID=1f&b=1", "/a?b=1"],
  ["/a?b=1&CFID=7&CFTOKEN=9", "/a?b=1"],
  ["/a?sid=12", "/a?sid=12"],
])("%s without a visit's id is %s", (url, plain) => {
  expect(withoutSessionId(url)).toBe(plain);
});
