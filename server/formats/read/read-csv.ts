import { Readable } from "node:stream";
import { type Info, parse } from "csv-parse";
import { parse as parseAtOnce } from "csv-parse/sync";
import { MEGABYTE } from "../../lib/files.ts";
import { codeOf, messageOf, UsageError } from "../../model/errors.ts";
import { unguarded } from "../csv-line.ts";
import { fileDecoder } from "./decode-file.ts";
import { findTable, SAMPLE_ROWS, type Table } from "./find-table.ts";
import { looksLikeData, type TableRow, widthOf } from "./row-kinds.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const SAMPLE_BYTES = 64 * 1024;
const MAX_ROW_BYTES = 16 * MEGABYTE;
const CSV_OPTIONS = {
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
  ltrim: true,
  record_delimiter: ["\r\n", "\n", "\r"],
  max_record_size: MAX_ROW_BYTES,
};
/** Prose has commas and line breaks, so it takes this many separators in their places to show that rows were swallowed. */
const MIN_SWALLOWED_COMMAS = 3;

/** Opens a text table with any common separator. Its rows are read as they are asked for. */
export function readCsv(name: string, bytes: AsyncIterable<Buffer>, encoding?: string): Promise<Table> {
  return findTable(name, csvRows(name, textOf(name, bytes, encoding)));
}

/** The first piece is long enough to judge the file by. */
async function* textOf(name: string, source: AsyncIterable<Buffer>, encoding?: string): AsyncGenerator<string> {
  let head: Buffer = Buffer.alloc(0);
  let decode: ReturnType<typeof fileDecoder> | undefined;
  for await (const chunk of source) {
    head = head.length ? Buffer.concat([head, chunk]) : chunk;
    if (!decode && head.length < SAMPLE_BYTES) continue;
    decode ??= fileDecoder(name, head, encoding);
    yield decode(head, true);
    head = Buffer.alloc(0);
  }
  yield (decode ?? fileDecoder(name, head, encoding))(head, false);
}

async function* csvRows(name: string, pieces: AsyncGenerator<string>): AsyncGenerator<TableRow> {
  const head: string = (await pieces.next()).value;
  // Excel writes, and obeys, a first line such as "sep=;".
  const [hint = "", hinted] = /^sep=(.)\r?\n/i.exec(head) ?? [];
  const text = (async function* () {
    yield `${hint && "\n"}${head.slice(hint.length)}`;
    yield* pieces;
  })();
  const delimiter = hinted ?? delimiterOf(head);
  let [ended, blanks, widest] = [0, 0, 0];
  // The parser runs ahead of the loop below, and drops what it holds when it fails: so faults are found in here.
  const onRecord = (cells: string[], { empty_lines }: Info): TableRow[] => {
    const rows: TableRow[] = [];
    for (; blanks < empty_lines; blanks++) rows.push({ line: ++ended, cells: [] });
    const line = ended + 1;
    const breaks = cells.reduce((sum, cell) => sum + (cell.match(/\r\n?|\n/g)?.length ?? 0), 0);
    if (breaks && swallowsRows(cells, delimiter, widest)) throw strayQuote(name, line);
    [ended, widest] = [line + breaks, breaks ? widest : Math.max(widest, cells.length)];
    return [...rows, { line, cells: cells.map(unguarded) }];
  };
  const parser = parse({ ...CSV_OPTIONS, delimiter, on_record: onRecord as never });
  try {
    for await (const rows of Readable.from(text).compose<Readable>(parser)) for (const row of rows) yield row;
  } catch (error) {
    if (codeOf(error) === "CSV_QUOTE_NOT_CLOSED") throw strayQuote(name, ended + 1 + parser.info.empty_lines - blanks);
    if (codeOf(error) === "CSV_MAX_RECORD_SIZE") {
      throw new UsageError(
        `A row of ${name} is over the limit of ${MAX_ROW_BYTES / MEGABYTE} MB. Check its quotation marks.`,
      );
    }
    throw codeOf(error)?.startsWith("CSV_")
      ? new UsageError(`${name} is not valid CSV: ${messageOf(error)}. Check its quotation marks.`)
      : error;
  }
}

/** Whether a quoted cell runs over lines that are each a row of the table, as from `"Big sign` to `pipe 8"`. */
function swallowsRows(cells: string[], delimiter: string, width: number): boolean {
  if (!cells.some((cell) => /[\r\n]/.test(cell) && cell.includes(delimiter))) return false;
  const lines = cells.join(delimiter).split(/[\r\n]+/);
  const whole = lines.filter((line) => line.split(delimiter).length === width).length;
  if (/[\t|]/.test(delimiter)) return whole > lines.length / 2;
  return whole === lines.length && (whole - 1) * (width - 1) >= MIN_SWALLOWED_COMMAS;
}

function strayQuote(name: string, line: number): UsageError {
  return new UsageError(
    `A quotation mark on line ${line} of ${name} opens a cell that runs on over the next rows. Close it or remove it.`,
  );
}

/** The separator that gives the largest share of rows one width. With none, each line is one cell. */
function delimiterOf(head: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const options = { ...CSV_OPTIONS, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true };
    const rows: string[][] = parseAtOnce(head.slice(0, SAMPLE_BYTES), options);
    const header = rows.find((row) => widthOf(row) > 1);
    if (!header || looksLikeData(header)) return { delimiter, score: header && header === rows[0] ? 0.001 : 0 };
    const alike = rows.map(({ length }) =>
      length > 1 ? rows.filter((row) => row.length === length).length / rows.length + length / 1e5 : 0,
    );
    return { delimiter, score: Math.max(...alike) };
  });
  const best = scores.reduce((a, b) => (b.score > a.score ? b : a));
  return best.score > 0 ? best.delimiter : "\u001f";
}
