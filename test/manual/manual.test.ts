import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROUTES } from "../../server/api/app.ts";
import { sourceSchema } from "../../server/app/sources/source-file.ts";
import * as library from "../../server/index.ts";
import { packageFile } from "../../server/lib/files.ts";
import { environment } from "../../server/model/settings.ts";
import { allCommands, apiPage, commandsPage, nameOf } from "./references.ts";

const read = (file) => readFileSync(packageFile(file), "utf8");
const PAGES = readdirSync(packageFile("docs"), { recursive: true })
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

test("every command, argument, flag and route describes itself", () => {
  const silent = allCommands().flatMap((command) =>
    [command, ...command.registeredArguments, ...command.options]
      .filter((part) => !(part === command ? part.description() : part.description))
      .map((part) => `${nameOf(command)}: ${part.name()}`),
  );
  expect([...silent, ...ROUTES.filter((route) => !route.summary).map((route) => route.path)]).toEqual([]);
});

test("the references list every command and route; if not, run `npm run docs`", async () => {
  await expect(commandsPage()).toMatchFileSnapshot(packageFile("docs/server/commands.md"));
  await expect(apiPage()).toMatchFileSnapshot(packageFile("docs/developing/api.md"));
});

test.each([
  ["setting", Object.keys(environment.shape), "docs/server/settings.md"],
  ["key of a source", Object.keys(sourceSchema.shape).filter((key) => key !== "imported"), "docs/server/sources.md"],
  ["export of the library", Object.keys(library), "docs/developing/library.md"],
])("every %s is documented", (_, names, page) => {
  expect(names.filter((name) => !new RegExp(`\`${name}\\b`).test(read(page)))).toEqual([]);
});

test("the first part of the manual keeps to plain words, outside its glossary", () => {
  const technical = /\b(wrappers?|ontolog\w+|doors?|gate|reference|volatile|yaml|cron|selector)\b/gi;
  const found = PAGES.filter((page) => /using.(?!glossary)/.test(page)).flatMap((page) =>
    (
      read(page)
        .replace(/\]\(.*?\)|`[^`\n]+`/g, "")
        .match(technical) ?? []
    ).map((word) => `${page}: ${word}`),
  );
  expect(found).toEqual([]);
});

test("the README leads to every page", () => {
  expect(PAGES.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test.each(["README.md", ...PAGES])("the links and pictures of %s lead somewhere", (page) => {
  const prose = read(page).replace(/```.*?```|`[^`\n]*`/gs, "");
  const links = [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(packageFile(target)) || (anchor && !anchorsOf(read(target)).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("every file that the architecture page names exists", () => {
  const named = [
    ...read("docs/developing/architecture.md").matchAll(/`((?:server|web|test|sql|wrappers)\/[\w./-]*)`/g),
  ];
  expect(named.length).toBeGreaterThan(0);
  expect(named.map(([, path]) => path).filter((path) => !existsSync(packageFile(path)))).toEqual([]);
});

function anchorsOf(markdown) {
  return [...markdown.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}
