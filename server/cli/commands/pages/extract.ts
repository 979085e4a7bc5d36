import { type Command, Option } from "commander";
import type { RecordFormat } from "../../../formats/records/write-records.ts";
import { UsageError } from "../../../model/errors.ts";
import type { DataRecord, PageRecords } from "../../../model/record.ts";
import type { Page } from "../../../page/page.ts";
import { openPages, openToDiscover, sayDoubts } from "../../support/open-pages.ts";
import { say } from "../../support/say.ts";
import { write } from "../../support/write.ts";
import type { OntologyFlags } from "./extract-ontology.ts";

interface ExtractFlags extends Partial<OntologyFlags> {
  wrapper?: string;
  auto?: boolean;
  explain?: boolean;
  format: RecordFormat;
}

interface Extraction {
  /** One entry for each page, in order. */
  pages: PageRecords[];
  /** Records that show which fields there may be, whatever these pages happen to hold. */
  examples?: DataRecord[];
}

const FORMATS: RecordFormat[] = ["xml", "jsonl", "csv", "sql", "xsd"];

/** JSON, XML or a calendar. HTML need not wait for the services' code to load. */
const MAY_BE_REPLY = /^\s*([[{]|<\?xml|<(rss|feed|\w+:)|BEGIN:)/i;

export function addExtract(program: Command): void {
  program
    .command("extract")
    .description("print the records on some pages")
    .argument("<page...>", "files or URLs")
    .option("--wrapper <file>", "use a learned wrapper")
    .addOption(
      new Option("--ontology <name|file>", 'use an ontology ("ontology list" names them)').conflicts("wrapper"),
    )
    .addOption(new Option("--auto", "find the records with no wrapper").conflicts(["wrapper", "ontology"]))
    .addOption(
      new Option("--format <format>", "how to print the records; xsd is the schema of the XML")
        .choices(FORMATS)
        .default("xml"),
    )
    .addOption(new Option("--explain", "with an ontology: print every constant and keyword found").conflicts("format"))
    .option("--typed", "add numbers, dates and phones in standard form")
    .option("--locale <tag>", "how the text writes dates and phones, such as en-GB (default: en-US)")
    .action(extract);
}

async function extract(names: string[], flags: ExtractFlags): Promise<void> {
  const { ontology } = flags;
  if (flags.explain && ontology === undefined) throw new UsageError("--explain needs --ontology.");
  if (ontology !== undefined && (flags.explain || flags.format === "sql")) {
    const { ontologyExplanation, ontologySql } = await import("./extract-ontology.ts");
    return write(await (flags.explain ? ontologyExplanation : ontologySql)(openPages(names), { ...flags, ontology }));
  }
  const { pages, examples } = await (ontology === undefined
    ? byLayout(names, flags)
    : byOntology(names, { ...flags, ontology }));
  for (const { page, records } of pages) if (!records.length) say(`No records on ${page}.`);
  const { writeRecords } = await import("../../../formats/records/write-records.ts");
  await write(writeRecords(flags.format, pages, examples));
}

async function byOntology(names: string[], flags: OntologyFlags): Promise<Extraction> {
  const { ontologyRecords } = await import("./extract-ontology.ts");
  return { pages: await ontologyRecords(openPages(names), flags) };
}

async function byLayout(names: string[], { wrapper, auto, typed, locale }: ExtractFlags): Promise<Extraction> {
  if (wrapper === undefined && !auto) {
    throw new UsageError("Say how to find the records, with --wrapper FILE, --ontology NAME or --auto.");
  }
  if (locale !== undefined && !typed) throw new UsageError("--locale needs --typed or --ontology.");
  const { pages, examples } = await (wrapper === undefined ? byDiscovery(names) : byWrapper(names, wrapper));
  if (!typed) return { pages, examples };
  const all = [...(examples ?? []), ...pages.flatMap(({ records }) => records)];
  const finish = (await import("../../../values/type-record.ts")).recordTyper(all, locale);
  return {
    pages: pages.map(({ page, records }) => ({ page, records: records.map(finish) })),
    examples: examples?.map(finish),
  };
}

/** Holds one page in memory at a time. */
async function byWrapper(names: string[], file: string): Promise<Extraction> {
  const { readWrapper } = await import("../../support/wrapper-files.ts");
  const { applyWithRemarks } = await import("../../../wrapper/apply.ts");
  const wrapper = readWrapper(file);
  const pages: PageRecords[] = [];
  for await (const page of openPages(names)) {
    const { records, remarks } = applyWithRemarks(wrapper, page);
    for (const remark of remarks) say(remark);
    await sayDoubts(page, records);
    pages.push({ page: page.url, records });
  }
  return { pages, examples: wrapper.examples.flatMap(({ records }) => records) };
}

async function byDiscovery(names: string[]): Promise<Extraction> {
  const { discoverRecords } = await import("../../../wrapper/discover.ts");
  const { hiddenEmailsRemark, hidesEmail } = await import("../../../wrapper/hidden-emails.ts");
  const pages = await openToDiscover(names);
  const found = new Map<Page, DataRecord[] | undefined>();
  for (const page of pages) {
    const reply = MAY_BE_REPLY.test(page.source)
      ? await (await import("../../../app/links/read-saved-reply.ts")).readSavedReply(page)
      : undefined;
    if (reply) found.set(page, reply.records);
    for (const remark of reply?.remarks ?? (hidesEmail(page.visible.text) ? [hiddenEmailsRemark(page.url)] : []))
      say(remark);
  }
  const others = pages.filter((page) => !found.has(page));
  for (const [n, records] of discoverRecords(others).entries()) found.set(others[n] as Page, records);
  for (const page of pages) await sayDoubts(page, found.get(page) ?? []);
  return { pages: pages.map((page) => ({ page: page.url, records: found.get(page) ?? [] })) };
}
