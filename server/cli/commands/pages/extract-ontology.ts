import { UsageError } from "../../../model/errors.ts";
import type { PageRecords } from "../../../model/record.ts";
import { readRecords } from "../../../ontology/boundaries/split.ts";
import { readOntologyBundle } from "../../../ontology/bundle.ts";
import { compileBundle } from "../../../ontology/compile/compile.ts";
import { dataRecordTable } from "../../../ontology/describe.ts";
import { extractionOf, type OntologyExtraction } from "../../../ontology/extract.ts";
import type { CompiledOntology } from "../../../ontology/ontology.ts";
import type { Reading } from "../../../ontology/read-record.ts";
import { sqlInserter, sqlSchema } from "../../../ontology/sql.ts";
import type { Page } from "../../../page/page.ts";
import { sayDoubts } from "../../support/open-pages.ts";

export interface OntologyFlags {
  ontology: string;
  locale?: string;
  typed?: boolean;
}

interface ReadPage extends PageRecords {
  readings: Reading[];
}

export async function ontologyRecords(pages: AsyncIterable<Page>, flags: OntologyFlags): Promise<PageRecords[]> {
  const found: PageRecords[] = [];
  for await (const { page, records } of readPages(open(flags), pages, flags)) found.push({ page, records });
  return found;
}

/** The ontology's own schema, then the inserts, as one transaction. */
export async function ontologySql(pages: AsyncIterable<Page>, flags: OntologyFlags): Promise<string> {
  const ontology = open(flags);
  const insert = sqlInserter(ontology);
  let sql = `begin;\n${sqlSchema(ontology)}`;
  for await (const { page, readings } of readPages(ontology, pages, flags)) {
    for (const { instance, rejection } of readings) if (!rejection) sql += insert(page, instance);
  }
  return `${sql}commit;\n`;
}

/** Each record's descriptor/string/position table, and what came of it. */
export async function ontologyExplanation(pages: AsyncIterable<Page>, flags: OntologyFlags): Promise<string> {
  const ontology = open(flags);
  let explanation = "";
  for await (const { page, readings } of readPages(ontology, pages, flags)) {
    for (const [at, reading] of readings.entries()) {
      const [record] = extractionOf(ontology, [reading], flags).records;
      const outcome = record ? JSON.stringify(record) : `rejected: ${reading.rejection}`;
      explanation += `# ${page}, record ${at + 1}\n${dataRecordTable(ontology, reading)}# ${outcome}\n\n`;
    }
  }
  return explanation;
}

function open({ ontology, locale }: OntologyFlags): CompiledOntology {
  return compileBundle(readOntologyBundle(ontology), locale);
}

async function* readPages(
  ontology: CompiledOntology,
  pages: AsyncIterable<Page>,
  flags: OntologyFlags,
): AsyncGenerator<ReadPage> {
  for await (const page of pages) {
    if (page.kind === "json")
      throw new UsageError(`${page.url} is JSON, and an ontology reads prose. Use a wrapper for it.`);
    const readings = readRecords(ontology, page);
    const extraction = extractionOf(ontology, readings, flags);
    reportDoubts(ontology, page, extraction);
    await sayDoubts(page, extraction.records);
    yield { page: page.url, records: extraction.records, readings };
  }
}

function reportDoubts(
  { name }: CompiledOntology,
  { url }: Page,
  { rejected, suits, suitability }: OntologyExtraction,
): void {
  for (const reason of new Set(rejected.map((each) => each.reason))) {
    console.error(`${url}: ${rejected.filter((each) => each.reason === reason).length} rejected (${reason}).`);
  }
  if (!suits)
    console.error(
      `${url} does not read like ${name} (score ${suitability}). "geoglean ontology fit" shows which ontology fits.`,
    );
}
