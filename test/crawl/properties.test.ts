// Seeded properties of the readers of what other servers send.
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rewriteCss } from "../../server/app/teach/rewrite-css.ts";
import { readRetryAfter } from "../../server/crawl/check-reply.ts";
import { findNextLink } from "../../server/crawl/next-link.ts";
import { readSitemap } from "../../server/crawl/sitemap.ts";
import { findLayers } from "../../server/imagery/find-layers.ts";
import { xyzTemplate } from "../../server/imagery/tile-url.ts";
import { Page } from "../../server/page/page.ts";
import { escapeHtml } from "../support/northby.ts";
import { damaged, holds, readsOrRefuses } from "../support/properties.ts";

const SITE = "https://example.org/list";
const WMS = `<WMS_Capabilities version="1.3.0"><Capability><Layer><CRS>EPSG:3857</CRS><Layer><Name>a</Name>
  <EX_GeographicBoundingBox><westBoundLongitude>1</westBoundLongitude></EX_GeographicBoundingBox></Layer></Layer></Capability></WMS_Capabilities>`;
const WMTS = `<Capabilities><Contents><Layer><Identifier>a</Identifier><Format>image/png</Format>
  <TileMatrixSetLink><TileMatrixSet>m</TileMatrixSet></TileMatrixSetLink>
  <ResourceURL resourceType="tile" format="image/png" template="https://example.org/{TileMatrix}/{TileRow}/{TileCol}"/></Layer>
  <TileMatrixSet><Identifier>m</Identifier><SupportedCRS>EPSG:3857</SupportedCRS><TileMatrix><Identifier>0</Identifier>
  <ScaleDenominator>559082264.0287178</ScaleDenominator><TopLeftCorner>-20037508.34 20037508.34</TopLeftCorner>
  <TileWidth>256</TileWidth><TileHeight>256</TileHeight></TileMatrix></TileMatrixSet></Contents></Capabilities>`;

test("a sitemap gives its URLs in order, zipped or not", () =>
  holds([fc.array(fc.webUrl({ withQueryParameters: true, size: "xsmall" })), fc.boolean()], (urls, zipped) => {
    const xml = `<urlset>${urls.map((url) => `<url><loc> ${escapeHtml(url)}\n</loc></url>`).join("")}</urlset>`;
    const found = readSitemap({ url: SITE, bytes: zipped ? gzipSync(xml) : Buffer.from(xml) });
    expect(found.map(({ url }) => url)).toEqual(urls.map((url) => new URL(url).href));
  }));

test("a damaged sitemap gives only web addresses", () =>
  holds(
    [damaged("<urlset><url><loc>https://example.org/1</loc></url><url><loc>ftp://a/</loc></url></urlset>")],
    (xml) => {
      for (const { url } of readSitemap({ url: SITE, bytes: Buffer.from(xml) }) ?? []) expect(url).toMatch(/^https?:/);
    },
  ));

test("a next link never leaves the site", () =>
  holds([damaged('<base href="/a/"><p class="pager"><a href="//example.org/?page=2" rel="next">Next</a>')], (html) => {
    expect(new URL(findNextLink(new Page(SITE, html, "html"), 1) ?? SITE).host).toBe("example.org");
  }));

test("Retry-After is a wait or nothing", () =>
  holds([fc.oneof(damaged("120"), damaged("Wed, 21 Oct 2015 07:28:00 GMT"))], (header) => {
    expect(readRetryAfter(header, "Wed, 21 Oct 2015 07:00:00 GMT") ?? 0).toBeGreaterThanOrEqual(0);
  }));

test("every address in a style sheet goes through the relay", () =>
  holds([fc.webUrl(), fc.constantFrom('@import "%";', 'a{b:URL( "%" )}', 'a{b:image-set("%" 1x)}')], (url, form) => {
    const css = rewriteCss(
      form.replace("%", () => url),
      (link) => `/relay/${link === url}`,
    );
    expect(css).toBe(form.replace("%", "/relay/true"));
  }));

test.each([
  ["WMS", WMS],
  ["WMTS", WMTS],
])("a damaged %s document is read or refused", async (_, sound) => {
  const read = (xml) => findLayers(SITE, async () => xml);
  expect(await read(sound)).toMatchObject([{ name: "a", service: { template: expect.any(String) } }]);
  await holds([damaged(sound)], readsOrRefuses(read));
});

test("a tile address is refused, or has only the placeholders that are filled in", () =>
  holds(
    [damaged("https://{s}.example.org/{zoom}/%7Bx%7D/{-y}{r}.png")],
    readsOrRefuses((url) => expect(xyzTemplate(url)?.replace(/\{(z|x|-?y)\}/g, "") ?? "").not.toContain("{")),
  ));
