import { csvLine } from "../formats/csv-line.ts";
import type { Outcome } from "../model/analysis/outcomes.ts";
import { Random } from "./random.ts";
import { BUSINESSES, type Business } from "./sites/businesses.ts";
import { INSPECTIONS } from "./sites/inspections.ts";
import { abbreviated } from "./sites/site.ts";
import { POSTCODE } from "./town/plan.ts";

interface Licence {
  number: string;
  legalName: string;
  tradeName: string;
  address: string;
  suite: string;
  status: string;
  /** Months from now until it ends. */
  monthsLeft: number;
}

/** One way in which a register differs from a directory. */
interface Case {
  about: string;
  outcome: Outcome;
  /** What the directory must show of the business that it befalls. */
  shows: "number" | "suite" | "both" | "neither";
  /** What the register has, in place of the business's own row. */
  rows(own: Licence): Licence[];
}

export const REGISTER_LAYER = "business-licences";

const HEADER = ["Licence No", "Legal Name", "DBA", "Address", "Suite", "ZIP", "Status", "Expires"];
const OWNERS = "Alder Birch Cedar Flint Gable Hollow Ivy Kestrel Linden Marsh North Pine".split(" ");

const edited =
  (changes: Partial<Licence>): Case["rows"] =>
  (own) => [{ ...own, ...changes }];
const misspelt: Case["rows"] = (own) => [{ ...own, tradeName: own.tradeName.replace(/(\w)(\w)(\w)$/, "$2$1$3") }];
const absent: Case["rows"] = () => [];

const CASES: Case[] = [
  { about: "its name is misspelt", outcome: "licensed", shows: "neither", rows: misspelt },
  { about: "its name is misspelt, in a shared building", outcome: "licensed", shows: "suite", rows: misspelt },
  {
    about: "it is under its company's name alone",
    outcome: "licensed",
    shows: "neither",
    rows: (own) => [{ ...own, legalName: `The ${own.tradeName}, Inc.`, tradeName: "" }],
  },
  {
    about: "it shows the number that it had before it renewed",
    outcome: "licensed",
    shows: "number",
    rows: (own) => [
      { ...own, status: "Expired", monthsLeft: -5 },
      { ...own, number: "BL-3901" },
    ],
  },
  {
    about: "it has mistyped its number",
    outcome: "licensed",
    shows: "number",
    rows: (own) => [{ ...own, number: own.number.replace("-2", "-7") }],
  },
  { about: "its row has no pin", outcome: "licensed", shows: "number", rows: edited({ address: "PO BOX 310" }) },
  { about: "its date has passed", outcome: "expired", shows: "number", rows: edited({ monthsLeft: -3 }) },
  { about: "its date has passed", outcome: "expired", shows: "neither", rows: edited({ monthsLeft: -14 }) },
  { about: "it was revoked", outcome: "expired", shows: "neither", rows: edited({ status: "Revoked" }) },
  { about: "its number was never issued", outcome: "number-unknown", shows: "number", rows: absent },
  { about: "its number was never issued", outcome: "number-unknown", shows: "number", rows: absent },
  {
    about: "its number is a garage's across town",
    outcome: "number-elsewhere",
    shows: "number",
    rows: edited({ tradeName: "Quarry Road Garage", address: "120 QUARRY RD" }),
  },
  {
    about: "its number is another suite's",
    outcome: "number-elsewhere",
    shows: "both",
    rows: edited({ tradeName: "Fairweather Tax Advice", suite: "110" }),
  },
  { about: "it has no row", outcome: "no-match", shows: "neither", rows: absent },
  { about: "it has no row", outcome: "no-match", shows: "neither", rows: absent },
  { about: "only its neighbours have rows", outcome: "no-match", shows: "suite", rows: absent },
  {
    about: "only the last tenant has a row",
    outcome: "no-match",
    shows: "neither",
    rows: edited({ tradeName: "Velvet Video Rental", status: "Closed", monthsLeft: -30 }),
  },
  {
    about: "its row is on a street that the town's files lack",
    outcome: "cannot-tell",
    shows: "neither",
    rows: edited({ address: "4 OLD TURNPIKE" }),
  },
  {
    about: "its row names only a holding company",
    outcome: "cannot-tell",
    shows: "neither",
    rows: edited({ tradeName: "" }),
  },
  { about: "its renewal is pending", outcome: "cannot-tell", shows: "number", rows: edited({ status: "Pending" }) },
];

/** The businesses whose rows are not plain. Every other one in the directory is licensed. */
export const PLANTED: Map<Business, Case> = plant();

/** The clerk's register, with its dates counted from `now`. */
export function registerCsv(now: Date): string {
  const eateries = INSPECTIONS.map(({ establishment, address }) => ({
    name: establishment,
    address,
    category: "Food",
  }));
  const licences = [...BUSINESSES, ...eateries].flatMap((business, at) => {
    const own = licenceOf(business, at);
    return PLANTED.get(business)?.rows(own) ?? [own];
  });
  const rows = licences.map(({ number, legalName, tradeName, address, suite, status, monthsLeft }) => {
    const ends = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + monthsLeft + 1, 0));
    const date = ends.toLocaleDateString("en-US", { timeZone: "UTC" });
    return [number, legalName, tradeName, address, suite, POSTCODE, status, date];
  });
  return [HEADER, ...rows.sort()].map(csvLine).join("");
}

function licenceOf({ name, address, licence }: Business, at: number): Licence {
  const random = new Random(name);
  return {
    number: licence ?? `BL-${3000 + 3 * at}`,
    legalName: `${random.pick(OWNERS)} ${random.pick(["Holdings LLC", "Enterprises Inc", "Partners LLP"])}`,
    tradeName: name,
    address: abbreviated(address.replace(/,.*/, "")).toUpperCase(),
    suite: /Suite (\d+)/.exec(address)?.[1] ?? "",
    status: "Active",
    monthsLeft: random.whole(12, 30),
  };
}

function plant(): Map<Business, Case> {
  const left = new Set(new Random("register").shuffled(BUSINESSES));
  const shownBy = ({ licence, address }: Business): Case["shows"] =>
    address.includes("Suite") ? (licence ? "both" : "suite") : licence ? "number" : "neither";
  return new Map(
    CASES.map((planted) => {
      const business = [...left].find((one) => shownBy(one) === planted.shows) as Business;
      left.delete(business);
      return [business, planted];
    }),
  );
}
