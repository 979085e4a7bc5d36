import { cards, learnFrom, shops, WRAPPER } from "./northby.ts";

export const PAGE_SIZE = 5;
export const JSON_WRAPPER = learnFrom(JSON.stringify({ items: shops(6) }), shops(3), "json");

export function htmlPage(records, below = "") {
  return `<!doctype html><html><title>Shops</title><nav><a href="/">Home</a></nav><h1>Shops</h1><ul id="list">${cards(records)}</ul>${below}<footer>Serving 5,000 neighbours since 1987</footer></html>`;
}

const numberIn =
  (name, first = 1) =>
  ({ url }) =>
    Number(url.searchParams.get(name) ?? first) - first + 1;
const offsetIn =
  (name) =>
  ({ url }) =>
    Math.ceil(Number(url.searchParams.get(name) ?? 0) / PAGE_SIZE) + 1;
const link = (number) => `<a href="/list?n=${number + 1}">Next</a>`;
const html = (start, numberOf, below, keys = {}) => ({
  start,
  numberOf,
  keys: { wrapper: WRAPPER, ...keys },
  show: (page) => htmlPage(page.records, below(page)),
});
const json = (start, numberOf, around, keys = {}) => ({
  start,
  numberOf,
  keys: { wrapper: JSON_WRAPPER, ...keys },
  show: (page) => ({ json: { items: page.records, ...around(page) } }),
});
const counting = (style) => ({ ...style, counts: true });
const endingIn = (style, past) => ({
  ...style,
  show: (page) => (page.number > page.pages ? past(page) : style.show(page)),
});
const series = html("/list?n={page}", numberIn("n"), () => "");

/** Every way of paging that a crawl follows. One that `counts` states its total or its number of pages. */
export const STYLES = {
  "next links": html("/list", numberIn("n"), ({ number, pages }) => (number < pages ? link(number) : "")),
  "a next link on every page": html("/list", numberIn("n"), ({ number }) => link(number)),
  "next links and a total": counting(
    html(
      "/list",
      numberIn("n"),
      ({ number, pages, total }) => `<p>${total} results</p>${number < pages ? link(number) : ""}`,
    ),
  ),
  "next links and a page count": counting(
    html(
      "/list",
      numberIn("n"),
      ({ number, pages }) => `<p>Seite ${number} von ${pages}</p>${number < pages ? link(number) : ""}`,
    ),
  ),
  "a series that ends empty": series,
  "a series that ends in 404": endingIn(series, () => ({ status: 404 })),
  "a series that ends in 400": endingIn(series, () => ({
    status: 400,
    json: { code: "rest_post_invalid_page_number" },
  })),
  "a series that ends in words of its own": endingIn(series, () => "<h1>Fin</h1>"),
  "a series that repeats its last page": endingIn(series, ({ last }) => htmlPage(last)),
  "an address with page=0": html("/list?page=0", numberIn("page", 0), () => ""),
  "an address with offset=0": html("/list?offset=0", offsetIn("offset"), () => ""),
  "a JSON link": json("/list", numberIn("n"), ({ number, pages }) => ({
    links: { next: number < pages ? `/list?n=${number + 1}` : null },
  })),
  total_pages: counting(json("/list", numberIn("page"), ({ number, pages }) => ({ page: number, total_pages: pages }))),
  "meta.nextPage": json("/list", numberIn("page"), ({ number, pages }) => ({
    meta: { nextPage: number < pages ? number + 1 : null },
  })),
  "a JSON total": counting(json("/list", offsetIn("offset"), ({ total }) => ({ total }))),
  exceededTransferLimit: json("/list", offsetIn("resultOffset"), ({ number, pages }) =>
    number < pages ? { exceededTransferLimit: true } : {},
  ),
  "a cursor": json(
    "/list",
    ({ url }) => (url.searchParams.get("cursor") ?? "").length + 1,
    ({ number, pages }) => ({ next_cursor: number < pages ? "x".repeat(number) : null }),
  ),
  "a posted page number": json(
    "/list",
    ({ body }) => JSON.parse(body).page,
    () => ({}),
    { body: { page: "{page}" } },
  ),
};

/** The answers of a site that pages in this style. `fault(page, show)` may give another for a page. */
export function pagedIn(style, all, fault = () => undefined) {
  const pages = Math.ceil(all.length / PAGE_SIZE);
  const recordsOf = (number) => all.slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE);
  return (request) => {
    if (request.url.pathname !== "/list") return undefined;
    const number = style.numberOf(request);
    const page = { number, pages, total: all.length, records: recordsOf(number), last: recordsOf(pages) };
    return fault(page, style.show) ?? style.show(page);
  };
}
