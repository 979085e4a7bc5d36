import { expect, test } from "vitest";
import { documentLinksOn, kindsAmong } from "../../server/crawl/document-links.ts";
import { Page } from "../../server/page/page.ts";

const linksOn = (html, settings) => documentLinksOn(new Page("https://town.example/zba/", html), settings);

test.each([
  ['<a href="a.PDF#page=2">May</a><a href="a.PDF">Download</a>', 1],
  ['<a href="https://files.example/a.docx?v=2">May</a>', 1],
  ['<a href="/AgendaCenter/ViewFile/Agenda/_05062025-12">May 6</a>', 1],
  ['<a href="/home/showpublisheddocument/12/638">May 6</a>', 1],
  ['<a href="/View.ashx?M=A&ID=4">Agenda</a>', 1],
  ['<a href="/media/77">May (PDF, 120 kB)</a>', 1],
  ['<a href="/media/77"><img alt="PDF"></a>', 1],
  ['<iframe src="/a.pdf"></iframe>', 1],
  ['<a href="https://reader.example/get">Get a PDF reader</a>', 0],
  ['<a href="/agendas-and-minutes">Agendas</a><a href="/a.pdf.html">x</a><a href="mailto:a.pdf">x</a>', 0],
])("%s has %i", (html, count) => {
  expect(linksOn(html)).toHaveLength(count);
});

test("`match` names links that do not look like documents", () => {
  expect(linksOn('<a href="/node/7/file">May</a><a href="/b.pdf">Rules</a>', { match: "/file" })).toHaveLength(1);
});

test("the words that tell links apart are offered, and choose among them", () => {
  const row = (month) =>
    `<a href="/agendas-and-minutes/${month}-1.pdf">${month} agenda</a><a href="/agendas-and-minutes/${month}-2.pdf">${month} minutes</a>`;
  const html = ["March", "April"].map(row).join("");
  expect(kindsAmong(linksOn(html))).toEqual(["agenda", "minutes"]);
  expect(linksOn(html, { documents: "Minutes" }).map(({ label }) => label)).toEqual(["March minutes", "April minutes"]);
});
