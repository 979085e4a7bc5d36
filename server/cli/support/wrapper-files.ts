import { dirname, isAbsolute, join } from "node:path";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { readRecordsXml } from "../../formats/records/records-xml.ts";
import { MEGABYTE, readUserFile, writeUserFile } from "../../lib/files.ts";
import { messageOf, UsageError } from "../../model/errors.ts";
import type { DataRecord } from "../../model/record.ts";
import { decodeText } from "../../page/decode.ts";
import type { ExamplePage } from "../../wrapper/learning/lesson.ts";
import { tidyRecords } from "../../wrapper/learning/tidy-examples.ts";
import { parseWrapper, type Wrapper } from "../../wrapper/wrapper.ts";
import { openOne } from "./open-pages.ts";

const MAX_FILE_BYTES = 5 * MEGABYTE;
const MAX_RECORDS_BYTES = 200 * MEGABYTE;
const EXAMPLES_FORM = '{"pages": [{"file": "1.html", "records": [{"name": "Mill Pharmacy"}]}]}';

const records = z.array(z.record(z.string(), z.unknown()));
const examplesFile = z.object({
  pages: z.array(
    z
      .strictObject({ file: z.string().optional(), url: z.string().optional(), records, not: records.optional() })
      .refine(({ file, url }) => file ?? url, 'a page needs a "file" or a "url"'),
  ),
});

export function readWrapper(file: string): Wrapper {
  const text = decodeText(readUserFile(file, MAX_FILE_BYTES));
  return parseWrapper(
    parsed(file, "JSON", () => JSON.parse(text)),
    file,
  );
}

export function saveWrapper(file: string, wrapper: Wrapper): void {
  writeUserFile(file, `${JSON.stringify(wrapper, null, 2)}\n`);
}

/** Every value is read as text, so that `02118` and `1.50` stay as they were typed. */
export async function readExamples(file: string): Promise<ExamplePage[]> {
  const text = decodeText(readUserFile(file, MAX_FILE_BYTES));
  const content = parsed(file, "JSON or YAML", () =>
    parseYaml(text, { schema: "failsafe", customTags: ["null"], logLevel: "error" }),
  );
  const { data, error } = examplesFile.safeParse(content);
  if (!data) {
    const [{ path, message }] = error.issues as [z.core.$ZodIssue];
    throw new UsageError(
      `${file} is not a file of examples: ${path.length ? `at ${path.join(".")}, ` : ""}${message}. The form is ${EXAMPLES_FORM}.`,
    );
  }
  const examples: ExamplePage[] = [];
  for (const { file: pageFile, url, records, not } of data.pages) {
    const name = pageFile ?? (url as string);
    const page = await openOne(
      /^https?:/i.test(name) || isAbsolute(name) ? name : join(dirname(file), name.replaceAll("\\", "/")),
    );
    examples.push({ page, records: records as DataRecord[], not: not as DataRecord[] | undefined });
  }
  return examples;
}

/** What `extract` wrote, as JSON Lines or XML. A line may also be a bare record. */
export function readKnownRecords(file: string): DataRecord[] {
  const text = decodeText(readUserFile(file, MAX_RECORDS_BYTES));
  const entries = text.trimStart().startsWith("<") ? readRecordsXml(text) : jsonLines(text, file);
  const found = entries.flatMap((entry) => {
    const { data } = z.object({ records }).safeParse(entry);
    return data?.records ?? records.safeParse([entry].flat()).data ?? [];
  });
  const known = tidyRecords(found as DataRecord[]);
  if (known.length) return known;
  throw new UsageError(
    `${file} holds no records. Give what "geoglean extract --format jsonl" wrote for the old pages.`,
  );
}

function jsonLines(text: string, file: string): unknown[] {
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, n) => (line.trim() ? [parsed(`Line ${n + 1} of ${file}`, "JSON", () => JSON.parse(line))] : []));
}

function parsed(file: string, language: string, parse: () => unknown): unknown {
  try {
    return parse();
  } catch (error) {
    throw new UsageError(
      `${file} is not valid ${language}: ${messageOf(error).split("\n")[0]?.replace(/:$/, "")}. Correct it there.`,
    );
  }
}
