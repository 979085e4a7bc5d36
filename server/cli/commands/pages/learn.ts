import { type Command, Option } from "commander";
import { refuseToOverwrite } from "../../../lib/files.ts";
import { NeedsPersonError, UsageError } from "../../../model/errors.ts";
import { formatOfName } from "../../../model/file-formats.ts";
import type { Page } from "../../../page/page.ts";
import type { ExamplePage } from "../../../wrapper/learning/lesson.ts";
import type { Wrapper } from "../../../wrapper/wrapper.ts";
import { openToDiscover } from "../../support/open-pages.ts";
import { say } from "../../support/say.ts";

interface LearnFlags {
  output: string;
  only?: "regex" | "path";
  auto?: boolean;
}

interface Learned {
  wrapper: Wrapper;
  pages: Page[];
}

export function addLearn(program: Command): void {
  program
    .command("learn")
    .description("learn a wrapper from a few example records")
    .argument("<examples...>", "a JSON or YAML file of examples; with --auto, pages, as files or URLs")
    .requiredOption("-o, --output <wrapper>", "where to save the wrapper")
    .addOption(new Option("--only <kind>", "use one kind of rule").choices(["regex", "path"]))
    .addOption(new Option("--auto", "find the records on some pages, with no examples").conflicts("only"))
    .action(learn);
}

async function learn(files: string[], { output, only, auto }: LearnFlags): Promise<void> {
  const { saveWrapper } = await import("../../support/wrapper-files.ts");
  const learned = await (auto ? fromPages(files) : fromExamples(files, only));
  refuseToOverwrite(output, [...files, ...learned.pages.map(({ url }) => url)]);
  saveWrapper(output, learned.wrapper);
  await report(learned, output);
}

async function fromExamples(files: string[], only: LearnFlags["only"]): Promise<Learned> {
  const { learnDespiteMisreading } = await import("../../../wrapper/misread-examples.ts");
  const { readExamples } = await import("../../support/wrapper-files.ts");
  const page = files.find(
    (file) => /^https?:/i.test(file) || ["html", "pdf", "office"].includes(formatOfName(file) ?? ""),
  );
  if (page) throw new UsageError(`${page} is a page, not a file of examples. To learn from pages alone, add --auto.`);
  const examples: ExamplePage[] = [];
  for (const file of files) examples.push(...(await readExamples(file)));
  const onRespelt = (taught: string, shown: string): void =>
    say(`Took "${taught}" to be "${shown}", as the page has it.`);
  return {
    wrapper: learnDespiteMisreading(examples, { only, onRespelt }, say),
    pages: [...new Set(examples.map(({ page }) => page))],
  };
}

async function fromPages(names: string[]): Promise<Learned> {
  const { discoverWrapper } = await import("../../../wrapper/discover.ts");
  const pages = await openToDiscover(names);
  const wrapper = discoverWrapper(pages)?.wrapper;
  if (wrapper) return { wrapper, pages };
  throw new NeedsPersonError(
    "No regular records were found. Give a page with a list, or several pages of one record each, or teach from examples.",
  );
}

async function report({ wrapper, pages }: Learned, output: string): Promise<void> {
  const { applyWrapper } = await import("../../../wrapper/apply.ts");
  const { fieldsOf } = await import("../../../wrapper/wrapper.ts");
  const records = pages.flatMap((page) => applyWrapper(wrapper, page));
  const fills = fieldsOf(wrapper).map(
    (name) => `${name} in ${records.filter((record) => Object.hasOwn(record, name)).length}`,
  );
  say(`Saved ${output}. Records found: ${records.length} (${fills.join(", ")}).`);
}
