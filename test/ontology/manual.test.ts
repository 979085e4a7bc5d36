import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../server/lib/files.ts";
import { ontologyOf, textPage } from "./support.ts";

test("the manual's ontology gives the manual's record", () => {
  const manual = readFileSync(packageFile("docs/developing/writing-an-ontology.md"), "utf8");
  const blocks = (kind) => [...manual.matchAll(new RegExp(`\`\`\`${kind}\\n([^\`]*)`, "g"))].map((match) => match[1]);
  const [sale, model, keywords, goods, lexicon] = blocks("text");
  const { records, suits } = ontologyOf(model + keywords + lexicon, { "goods.dict": goods }).extract(textPage(sale));
  expect(records).toEqual(blocks("json").map((json) => JSON.parse(json)));
  expect(suits).toBe(true);
});
