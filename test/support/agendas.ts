import { createHash } from "node:crypto";
import { readAnyPage } from "../../server/document/read-document.ts";
import { learnWrapper } from "../../server/wrapper/learn.ts";
import { shops } from "./northby.ts";
import { tablePdf, textPdf } from "./pdf.ts";

export function casesOf(count, from = 0) {
  return shops(count, from).map(({ address }, n) => ({
    case: `ZBA-25-${100 + from + n}`,
    applicant: `${["Oxbow", "Kestrel", "Tern"][(from + n) % 3]} Homes LLC`,
    address,
  }));
}

export function agendaPdf(date, cases, options = {}) {
  const items = cases.flatMap((one, n) => [
    "",
    `${n + 1}. Case ${one.case}: ${one.applicant} requests a variance at ${one.address}.`,
  ]);
  return textPdf(["# Zoning Board of Appeals", "# Agenda", `${date}, 7:00 pm`, ...items], options);
}

export function casesPdf(cases, options = {}) {
  return tablePdf([["Case", "Applicant", "Address"], ...cases.map(Object.values)], options);
}

export async function wrapperOfCases() {
  const page = await readAnyPage("taught.pdf", await casesPdf(casesOf(6)));
  return learnWrapper([{ page, records: casesOf(3) }]);
}

/** Serves `files` by name, with validators, and at `/1` an index of them. A file may also be a whole answer. */
export function indexed(files, listed = Object.keys(files)) {
  const links = listed.map((name) => `<li><a href="/files/${name}">${name}</a></li>`);
  return ({ path, headers }) => {
    if (path === "/1") return `<title>Zoning Board</title><h1>Meetings</h1><ul>${links.join("")}</ul>`;
    const body = files[path.replace("/files/", "")];
    if (!Buffer.isBuffer(body)) return body;
    const etag = `"${createHash("sha256").update(body).digest("hex")}"`;
    if (headers["if-none-match"] === etag) return { status: 304 };
    return { body, headers: { "content-type": "application/pdf", etag } };
  };
}
