import { z } from "zod";
import { registerEntryOf } from "../../../analysis/register/findings.ts";
import { WORKLIST_COLUMNS, worklistRow } from "../../../analysis/register/worklist.ts";
import { type Compared, compareLayers } from "../../../app/analysis/compare-layers.ts";
import { type ListedFinding, listFindings, ruleOnFinding } from "../../../app/analysis/findings.ts";
import type { ComparisonSummary, PageOf, UnlocatedRow } from "../../../contract/comparisons.ts";
import type { Context } from "../../../ingest/context.ts";
import { validate } from "../../../lib/validate.ts";
import { comparisonColumns, type Pairing } from "../../../model/analysis/comparison.ts";
import type { Finding } from "../../../model/analysis/finding.ts";
import type { Listing } from "../../../model/analysis/listing.ts";
import { MAX_NOTE_LENGTH, OUTCOME_NAMES, VERDICTS } from "../../../model/analysis/outcomes.ts";
import { EXPORT_FORMATS } from "../../../model/layer/export-formats.ts";
import { textsOf } from "../../../model/record.ts";
import { describeReason } from "../../../model/town/reasons.ts";
import { listComparisons, saveComparison } from "../../../store/analysis/comparisons.ts";
import { actorOf, limit, originOf, type Route, route, wholeNumber } from "../../http/route.ts";
import { sendTable, TABLE_FORMATS } from "../../http/send-table.ts";

const MAX_STATUSES = 100;
const PATH = "/api/comparisons/{listings}/{register}";

const pairing = z.object({ listings: z.string(), register: z.string() });
const paging = { limit, offset: wholeNumber.default(0) };
const oneOrMore = <Name extends string>(names: readonly [Name, ...Name[]]): z.ZodOptional<z.ZodType<Name[]>> =>
  z.preprocess((text) => String(text).split(","), z.array(z.enum(names))).optional();
const selection = pairing.extend({
  outcome: oneOrMore(OUTCOME_NAMES).describe("One or more, with commas"),
  verdict: oneOrMore(VERDICTS).describe("One or more, with commas"),
  leads: z.stringbool().optional().describe("Leave out the licensed, unless they were confirmed"),
  q: z.string().optional().describe("Text that the listing holds"),
});
const saved = z.object({ columns: comparisonColumns.optional() });
const newReview = z.object({
  feature: z.string(),
  verdict: z.enum(VERDICTS),
  outcome: z.enum(OUTCOME_NAMES).optional().describe("The outcome that was seen. If it has changed, this is refused"),
  note: z.string().trim().max(MAX_NOTE_LENGTH).default(""),
});

export const comparisonRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/comparisons",
    summary: "The pairs of a layer and a register that have been saved or reviewed",
    handle: ({ db }) => listComparisons(db),
  }),
  route({
    method: "get",
    path: PATH,
    summary: "How many of a layer's listings have each outcome against a register, and the columns that were compared",
    params: pairing,
    handle: (context, params) => summaryOf(context, params),
  }),
  route({
    method: "post",
    path: PATH,
    summary: "Save a comparison, with the columns that are not to be worked out from their names",
    params: pairing,
    body: saved,
    async handle(context, params, request): Promise<ComparisonSummary> {
      const { columns: given } = validate(saved, request.body ?? {}, "The comparison");
      const { columns } = await compareLayers(context, params, given);
      const named = given && Object.fromEntries(Object.entries(columns).filter(([meaning]) => meaning in given));
      await saveComparison(context.db, params, named);
      return summaryOf(context, params);
    },
  }),
  route({
    method: "get",
    path: `${PATH}/findings`,
    summary: "Each listing's outcome, with its reason, near misses and review. The leads come first",
    params: selection.extend(paging),
    async handle(context, params): Promise<PageOf<Finding>> {
      return pageOf(await select(context, params), params, (found) => found.whole());
    },
  }),
  route({
    method: "get",
    path: `${PATH}/unlocated`,
    summary: "The register's rows that failed to geocode, and why",
    params: pairing.extend(paging),
    async handle(context, params): Promise<PageOf<UnlocatedRow>> {
      return pageOf(unlocatedIn(await compareLayers(context, params)), params, (row) => ({
        ...registerEntryOf(row),
        why: describeReason(row.listing.geocoding.reason),
      }));
    },
  }),
  route({
    method: "post",
    path: `${PATH}/reviews`,
    summary:
      "Confirm or dismiss a finding, or open it again. A dismissal lasts while the finding is the same, and a confirmation for good",
    params: pairing,
    body: newReview,
    handle: (context, params, request, response) =>
      ruleOnFinding(context, params, {
        ...validate(newReview, request.body, "The review"),
        reviewer: actorOf(response),
      }),
  }),
  ...TABLE_FORMATS.map((format) =>
    route({
      method: "get",
      path: `${PATH}/worklist.${format}`,
      summary: `The findings to follow up, as ${EXPORT_FORMATS[format].label}: by default, all but the licensed and the dismissed`,
      params: selection.extend({ origin: z.url().optional().describe("Where the links to saved pages lead") }),
      gives: EXPORT_FORMATS[format].mediaType,
      async handle(context, params, request, response): Promise<void> {
        const found = await select(context, { leads: !params.outcome, verdict: ["open", "confirmed"], ...params });
        const rows = found.map((one) => worklistRow(one.whole(), params.origin ?? originOf(request)));
        await sendTable(response, format, { name: `${params.listings}-worklist`, columns: WORKLIST_COLUMNS, rows });
      },
    }),
  ),
];

async function select(
  context: Context,
  { outcome, verdict, leads, q = "", listings, register }: z.output<typeof selection>,
): Promise<ListedFinding[]> {
  const wanted = q.trim().toLowerCase();
  const holdsWanted = ({ record }: Listing): boolean => textsOf(record).join("\n").toLowerCase().includes(wanted);
  return (await listFindings(context, { listings, register }))
    .filter((one) => (!outcome || outcome.includes(one.outcome)) && (!verdict || verdict.includes(one.verdict)))
    .filter((one) => !leads || one.outcome !== "licensed" || one.verdict === "confirmed")
    .filter((one) => !wanted || one.listings.some(holdsWanted));
}

async function summaryOf(context: Context, names: Pairing): Promise<ComparisonSummary> {
  const compared = await compareLayers(context, names);
  const { cases: _, listingFields: __, rows, ...about } = compared;
  const none = OUTCOME_NAMES.map((outcome) => [outcome, { open: 0, confirmed: 0, dismissed: 0 }]);
  const outcomes: ComparisonSummary["outcomes"] = Object.fromEntries(none);
  for (const { outcome, verdict } of await listFindings(context, names)) outcomes[outcome][verdict]++;
  const statuses = new Set(rows.flatMap(({ listing }) => textsOf(listing.record[about.columns.status ?? ""])));
  return {
    ...about,
    outcomes,
    registerRows: rows.length,
    unlocatedRows: unlocatedIn(compared).length,
    statuses: [...statuses].sort().slice(0, MAX_STATUSES),
    warnings: warningsOf(compared),
  };
}

/** A column that was not found weakens every outcome, so it is said aloud. */
function warningsOf({ columns, listings, register }: Compared): string[] {
  const { licence, listingLicence, listingName, tradeName, legalName, expires, status } = columns;
  const warnings = [
    !licence && listingLicence && `No column of ${register} is known to hold licence numbers, so none is compared.`,
    !tradeName && !legalName && listingName && `No column of ${register} is known to hold names, so none is compared.`,
    tradeName && !listingName && `No field of ${listings} is known to hold names, so none is compared.`,
    !expires &&
      !status &&
      `No column of ${register} is known to hold an end date or a status, so no licence has expired.`,
  ];
  return warnings.flatMap((warning) => warning || []);
}

function unlocatedIn({ rows }: Compared): Compared["rows"] {
  return rows.filter(({ listing }) => listing.geocoding.status !== "matched");
}

function pageOf<T, Item>(all: T[], page: { offset: number; limit: number }, itemOf: (one: T) => Item): PageOf<Item> {
  return { total: all.length, items: all.slice(page.offset, page.offset + page.limit).map(itemOf) };
}
