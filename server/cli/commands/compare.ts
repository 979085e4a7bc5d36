import { type Command, Option } from "commander";
import type { ComparisonSummary, PageOf, UnlocatedRow } from "../../contract/comparisons.ts";
import type { Sent } from "../../contract/sent.ts";
import { dayIn } from "../../lib/day-in.ts";
import { writeUserFile } from "../../lib/files.ts";
import type { SavedComparison } from "../../model/analysis/comparison.ts";
import type { Finding, Match } from "../../model/analysis/finding.ts";
import { OUTCOME_NAMES, OUTCOMES } from "../../model/analysis/outcomes.ts";
import type { ApiClient } from "../support/api-client.ts";
import { dataFolderOf, findServer } from "../support/data-folder.ts";
import { download, queryOf, reportFormatOf } from "../support/download.ts";
import { counted, say, show, table } from "../support/say.ts";
import { withApi } from "../support/with-api.ts";
import { columnPairs } from "./reference.ts";

interface CompareFlags {
  columns?: Record<string, string>;
  inForce?: string;
  outcome?: string;
  verdict?: string;
  confirm?: string[];
  dismiss?: string[];
  reopen?: string[];
  note?: string;
  format?: string;
  output?: string;
}

const SHOWN_FINDINGS = 50;
const PAGE_SIZE = 1000;
const USUAL_SERVER = "http://127.0.0.1:4326";
const REVIEWS = { confirm: "confirmed", dismiss: "dismissed", reopen: "open" } as const;

export function addCompareCommand(program: Command): void {
  program
    .command("compare")
    .description("find the listings of a layer that an imported register does not account for")
    .argument("<layer>", "the layer of listings")
    .argument("<register>", "the layer that the register was imported as")
    .option("--columns <pairs>", "the field for each meaning, as in licence=LIC_NO,tradeName=DBA; kept", columnPairs)
    .option("--in-force <statuses>", "the register's statuses that mean a licence is in force, with commas; kept")
    .option("--outcome <names>", `any of ${OUTCOME_NAMES.join(", ")}, with commas (default: all but licensed)`)
    .option("--verdict <names>", "any of open, confirmed, dismissed, with commas (default: all but dismissed)")
    .option("--confirm <id...>", "confirm these findings")
    .option("--dismiss <id...>", "dismiss these findings")
    .option("--reopen <id...>", "take back a confirmation or a dismissal")
    .option("--note <text>", "why, for the record")
    .addOption(
      new Option("--format <format>", "write the worklist (default: the output's ending)").choices([
        "csv",
        "xlsx",
        "json",
      ]),
    )
    .option("-o, --output <file>", "write the worklist to this file")
    .action(compare);
}

async function compare(layer: string, register: string, flags: CompareFlags, command: Command): Promise<void> {
  const path = `/api/comparisons/${encodeURIComponent(layer)}/${encodeURIComponent(register)}`;
  const format = reportFormatOf(flags);
  const { outcome, verdict = "open,confirmed" } = flags;
  const selection = queryOf({ outcome, verdict, leads: !outcome });
  await withApi(command, async (api) => {
    if (flags.columns || flags.inForce !== undefined) {
      const saved = (await api.get<SavedComparison[]>("/api/comparisons")).find(
        (one) => one.listings === layer && one.register === register,
      )?.columns;
      const inForce = flags.inForce?.split(",").filter(Boolean) ?? saved?.inForce;
      await api.post(path, { columns: { ...saved, ...flags.columns, inForce } });
    }
    if (flags.confirm || flags.dismiss || flags.reopen) return review(api, path, flags);
    const summary = await api.get<ComparisonSummary>(path);
    for (const warning of summary.warnings) say(`Warning: ${warning} Name it with --columns.`);
    if (!format) return showReport(api, path, selection, summary);
    if (format === "json") {
      const findings = await everyPage(api, `${path}/findings?${selection}&`);
      const json = JSON.stringify(
        { ...summary, findings, unlocated: await everyPage(api, `${path}/unlocated?`) },
        null,
        2,
      );
      return flags.output ? writeUserFile(flags.output, json) : console.log(json);
    }
    // The links to saved pages must outlive this command's own server.
    const origin =
      (await findServer(dataFolderOf(command))) || process.env.GEOGLEAN_BASE_URL ? undefined : USUAL_SERVER;
    await download(api, `${path}/worklist.${format}?${selection}&${queryOf({ origin })}`, flags.output);
  });
}

async function review(api: ApiClient, path: string, flags: CompareFlags): Promise<void> {
  for (const [flag, verdict] of Object.entries(REVIEWS)) {
    for (const feature of flags[flag as keyof typeof REVIEWS] ?? []) {
      const { name, address, outcome } = await api.post<Finding>(`${path}/reviews`, {
        feature,
        verdict,
        note: flags.note,
      });
      show(`${name || address} (${OUTCOMES[outcome].toLowerCase()}) is ${verdict}.`);
    }
  }
}

async function showReport(
  api: ApiClient,
  path: string,
  selection: string,
  summary: Sent<ComparisonSummary>,
): Promise<void> {
  const found = await api.get<PageOf<Finding>>(`${path}/findings?${selection}&limit=${SHOWN_FINDINGS}`);
  const unlocated = await api.get<PageOf<UnlocatedRow>>(`${path}/unlocated?limit=${SHOWN_FINDINGS}`);
  const used = Object.entries(summary.columns).flatMap(([meaning, field]) =>
    field?.length ? `${meaning}=${field}` : [],
  );
  const counts = OUTCOME_NAMES.map((name) => {
    const { open, confirmed, dismissed } = summary.outcomes[name];
    return [OUTCOMES[name], ...[open + confirmed + dismissed, confirmed, dismissed].map(String)];
  });
  const sections = [
    `${summary.listings} against ${summary.register}, ${counted(summary.registerRows, "row")} of ${summary.registerDate} (${summary.timezone})\nColumns: ${used.join(", ")}`,
    table([["OUTCOME", "LISTINGS", "CONFIRMED", "DISMISSED"], ...counts]),
    ...found.items.map((finding) => describeFinding(finding, summary.timezone)),
    found.total > found.items.length &&
      `…and ${found.total - found.items.length} more. Write them all with -o worklist.xlsx.`,
    unlocated.total > 0 &&
      `${counted(unlocated.total, "row")} of the register failed to geocode, and each may be a missing licence:\n${table(
        unlocated.items.map(({ licence, name, address, geoReason }) => [`  ${licence}`, name, address, geoReason]),
      )}`,
  ];
  show(sections.filter(Boolean).join("\n\n"));
}

function describeFinding(finding: Sent<Finding>, zone: string): string {
  const { id, outcome, name, address, reason, nearMisses, copies, review, lapsedReview, isGone } = finding;
  const said = review ?? lapsedReview;
  const nearMiss = ({ licence, name, address, evidence }: Sent<Match>): string =>
    `  near miss: ${[licence, name, address].filter(Boolean).join(", ")} (${evidence.map(({ note }) => note).join(", ")})`;
  const lines = [
    `${OUTCOMES[outcome]}: ${[name, address].filter(Boolean).join(", ")} [${id}]`,
    `  ${reason}`,
    ...nearMisses.map(nearMiss),
    ...copies.map((copy) => `  also listed: ${copy.address} [${copy.id}]`),
    said && `  ${said.verdict} by ${said.reviewer} on ${dayIn(zone, said.reviewedAt)}. ${said.note}`,
    lapsedReview && "  It has changed since, and is open again.",
    isGone && "  The listing has gone.",
  ];
  return lines.filter(Boolean).join("\n");
}

async function everyPage(api: ApiClient, path: string): Promise<unknown[]> {
  const all: unknown[] = [];
  for (let total = 1; all.length < total; ) {
    const page = await api.get<PageOf<unknown>>(`${path}limit=${PAGE_SIZE}&offset=${all.length}`);
    all.push(...page.items);
    total = page.total;
  }
  return all;
}
