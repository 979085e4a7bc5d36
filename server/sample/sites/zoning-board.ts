import type { Readable } from "node:stream";
import { Random } from "../random.ts";
import { DOORS } from "../town/doors.ts";
import { TOWN_HALL } from "./notices.ts";
import { addressOf, framed, pairings, type SampleSite } from "./site.ts";

interface Case {
  number: string;
  applicant: string;
  site: string;
  request: string;
}

const AGENDAS_LISTED = 3;
const NEW_CASES = 6;
const FIRMS = pairings(
  ["Heron", "Millstone", "Riverbend", "Anvil", "Larch", "Foxglove", "Granary"],
  ["Homes LLC", "Builders Inc", "Properties LLC", "Trust"],
  new Random("applicants"),
);
const REQUESTS = [
  "a variance to build a two-storey addition within the rear setback, in place of a porch that is to be taken down",
  "a special permit to convert the dwelling into three apartments, with two parking spaces in the side yard",
  "a variance to put up a sign that is larger than the bylaw allows",
  "a special permit to run a day nursery on the ground floor",
];

/** It lists only its latest agendas, and gains one with each visit. Each goes on with a case of the one before. */
export const zoningBoard: SampleSite = {
  name: "zoning-cases",
  source: { ontology: "public-notice", documents: true, archive: true },
  page(_, visit): string {
    const meetings = Array.from({ length: AGENDAS_LISTED }, (_, back) => visit + AGENDAS_LISTED - 1 - back);
    const links = meetings.map(
      (meeting) => `<li><a href="agenda-${meeting}.pdf">Agenda for ${dateOf(meeting)}</a></li>`,
    );
    return framed("Zoning Board of Appeals", `<ul>${links.join("")}</ul>`);
  },
  async document(name): Promise<Buffer | undefined> {
    const meeting = Number(/^agenda-(\d{1,4})\.pdf$/.exec(name)?.[1]);
    return meeting ? agendaOf(meeting) : undefined;
  },
};

function dateOf(meeting: number): string {
  const day = new Date(Date.UTC(2027, 0, 12 + 28 * (meeting - 1)));
  return day.toLocaleDateString("en-US", { dateStyle: "long", timeZone: "UTC" });
}

function caseOf(index: number): Case {
  const random = new Random(`zoning case ${index}`);
  return {
    number: `ZBA-27-${100 + index}`,
    applicant: (FIRMS[index % FIRMS.length] as string[]).join(" "),
    site: addressOf(random.pick(DOORS)),
    request: random.pick(REQUESTS),
  };
}

async function agendaOf(meeting: number): Promise<Buffer> {
  const { default: PDFDocument } = await import("pdfkit");
  const pdf = new PDFDocument({ size: "LETTER", margin: 72, info: { CreationDate: new Date(0) } });
  pdf.font("Helvetica-Bold").fontSize(16).text("Zoning Board of Appeals", { align: "center" });
  pdf.fontSize(12).text("Agenda", { align: "center" }).font("Helvetica").fontSize(11);
  pdf.text(`${dateOf(meeting)}, 7:00 pm`, { align: "center" }).text(`Town Hall, ${TOWN_HALL}`, { align: "center" });
  const item = (number: number, title: string): PDFKit.PDFDocument =>
    pdf.moveDown().font("Helvetica-Bold").text(`${number}.`, 72).moveUp().text(title, 96).font("Helvetica");

  item(1, "Call to order");
  const first = (meeting - 1) * NEW_CASES;
  const cases = Array.from({ length: NEW_CASES + 1 }, (_, n) => caseOf(first + n));
  for (const [n, { number, applicant, site, request }] of cases.entries()) {
    item(n + 2, `Case ${number}`)
      .text(`Location: ${site}`)
      .text(`Applicant: ${applicant}`);
    pdf.text(`The applicant asks for ${request}.${n === 0 && meeting > 1 ? " The hearing is continued." : ""}`);
  }
  item(cases.length + 2, "Adjournment");
  pdf.end();
  return Buffer.concat(await (pdf as unknown as Readable).toArray());
}
