import { expect, test } from "vitest";
import { seriesOf } from "../../web/teach/next-control.ts";

test.each([
  ["/2026/list", "/2026/list?n=2", 2, "/2026/list?n={page}", 1, 1],
  ["/a%20b", "/a%20b?n=1", 2, "/a%20b?n={page}", 0, 1],
  ["/l?size=25", "/l?at=50&size=25", 3, "/l?at={page}&size=25", 0, 25],
  ["/l?at=1&ward=4", "/l?at=21&ward=4", 2, "/l?at={page}&ward=4", 1, 20],
])("from %s, the link %s to page %i is %s from %i by %i", (first, link, ordinal, template, from, step) => {
  expect(seriesOf(first, link, ordinal)).toEqual({ template, paging: { from, step } });
});

test("a link with no number of its own makes no series", () => {
  expect(seriesOf("/list", "/list/b", 2)).toBeUndefined();
});
