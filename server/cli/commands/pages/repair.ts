import type { Command } from "commander";
import { refuseToOverwrite } from "../../../lib/files.ts";
import { NeedsPersonError } from "../../../model/errors.ts";
import type { Agreement } from "../../../wrapper/repairing/agreement.ts";
import { openAll } from "../../support/open-pages.ts";
import { counted, say, show, table } from "../../support/say.ts";

interface RepairFlags {
  known?: string;
  output: string;
}

const MAX_SHOWN_LENGTH = 44;

export function addRepair(program: Command): void {
  program
    .command("repair")
    .description("learn a wrapper again after its site has been redesigned")
    .argument("<wrapper>", "the wrapper that no longer fits")
    .argument("<page...>", "some of the new pages, as files or URLs")
    .option("--known <records>", 'records from before, as "extract" wrote them (default: the wrapper\'s examples)')
    .requiredOption("-o, --output <wrapper>", "where to save the new wrapper")
    .action(repair);
}

async function repair(file: string, names: string[], { known, output }: RepairFlags): Promise<void> {
  const { readKnownRecords, readWrapper, saveWrapper } = await import("../../support/wrapper-files.ts");
  const { repairWrapper } = await import("../../../wrapper/repair.ts");
  refuseToOverwrite(output, [file, known, ...names]);
  const old = readWrapper(file);
  const records = known === undefined ? [] : readKnownRecords(known);
  const result = repairWrapper(old, await openAll(names), records);
  if (result.status === "refused") {
    throw new NeedsPersonError(`${result.reason} Teach it again, with "geoglean learn" or the Teach screen.`);
  }
  saveWrapper(output, result.wrapper);
  show(sideBySide(result.agreement));
  const { oldWrapper, newWrapper } = result.agreement.records;
  say(
    result.wrapper === old
      ? `Saved ${output} unchanged: the wrapper still reads these pages, and finds ${counted(newWrapper, "record")}.`
      : `Saved ${output}. It finds ${counted(newWrapper, "record")}, where the old wrapper finds ${oldWrapper}.`,
  );
}

function sideBySide({ fields }: Agreement): string {
  const brief = (text = ""): string => (text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text);
  const filled = (share: number): string => `in ${Math.round(share * 100)}% of records`;
  const rows = fields.flatMap(({ name, before, after }) => [
    [name, filled(before.fill), filled(after.fill)],
    ...before.values.map((value, n) => ["", brief(value), brief(after.values[n])]),
  ]);
  return table([["Field", "Before", "After"], ...rows]);
}
