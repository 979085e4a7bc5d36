import { textContent } from "domutils";
import { maxBy } from "../lib/collections.ts";
import { groupBy } from "../lib/group-by.ts";
import { type FileFormat, formatOfName, unpackedName } from "../model/file-formats.ts";
import type { LinkChoice } from "../model/source/link.ts";
import { elementsIn } from "../page/dom.ts";
import type { Page } from "../page/page.ts";

interface FileLink {
  url: string;
  name: string;
  text: string;
}

const DATA: (FileFormat | undefined)[] = ["delimited", "workbook", "json", "kml", "gis", "zip", "calendar"];
const MONTHS =
  "jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?".split(
    " ",
  );
const MONTH = new RegExp(`(?<![a-z])(?:${MONTHS.map((month) => `(${month})`).join("|")})(?![a-z])`, "i");
const CHANGING = new RegExp(`(?:[\\W_]*(?:\\d+|${MONTH.source}))+[\\W_]*`, "gi");

/** The data files that a page links to. Those whose names differ only in a date or a number are one, with its newest copy. */
export function filesLinkedFrom(page: Page, match = ""): (LinkChoice & { newest: string })[] {
  const elements = elementsIn(page.dom);
  const base = URL.parse(elements.find(({ name }) => name === "base")?.attribs.href ?? "", page.url)?.href;
  const links = elements.flatMap((element): FileLink[] => {
    const url = element.name === "a" && URL.parse(element.attribs.href?.replace(/^webcal:/i, "https:") ?? "", base);
    if (!url || !/^https?:$/.test(url.protocol)) return [];
    const name = fileNameOf(url);
    return isDataFile(name) ? [{ url: url.href, name, text: textContent(element).trim() }] : [];
  });
  const all = [...groupBy(links, ({ name }) => seriesOf(name))];
  const wanted = match.toLowerCase();
  const exact = all.filter(([series]) => series === wanted);
  const chosen = exact.length
    ? exact
    : [
        ...groupBy(
          links.filter(({ url, name, text }) => `${url} ${name} ${text}`.toLowerCase().includes(wanted)),
          ({ name }) => seriesOf(name),
        ),
      ];
  return chosen.map(([series, copies]) => {
    const newest = maxBy(copies, ({ name, text }) => dateIn(name) ?? dateIn(text) ?? numberIn(name)) as FileLink;
    return {
      title: newest.text ? `${newest.text} (${newest.name})` : newest.name,
      data: page.url,
      match: series,
      newest: newest.url,
    };
  });
}

export function isDataFile(name: string): boolean {
  return DATA.includes(formatOfName(unpackedName(name)));
}

export function fileNameOf({ pathname }: URL): string {
  return new URLSearchParams(`name=${pathname.split("/").at(-1)?.replaceAll("&", "%26")}`).get("name") ?? "";
}

/** `Permits_March_2027.csv` is of the series `permits*csv`. */
function seriesOf(name: string): string {
  return name.toLowerCase().replace(CHANGING, "*");
}

/** As a number such as 20270331. Of a day and a month in figures after which the year comes, the month is first. */
function dateIn(text: string): number | undefined {
  const [, year, month = 0, day = 0] =
    /(?<!\d)(20\d\d)(?:[-_. ]?(0[1-9]|1[0-2]|\d(?!\d))(?:[-_. ]?(\d\d?))?)?(?!\d)/.exec(text) ?? [];
  const named = MONTH.exec(text)?.findIndex((part, at) => at > 0 && part);
  const [, before = 0, between = 0] = /(?<!\d)(\d\d?)[-_. ](?:(\d\d?)[-_. ])?20\d\d/.exec(text) ?? [];
  if (!year) return named && named * 100;
  const [m, d] = named
    ? [named, before]
    : Number(month)
      ? [month, day]
      : Number(before) > 12
        ? [between, before]
        : [before, between];
  return Number(year) * 10_000 + Number(m) * 100 + Number(d);
}

function numberIn(name: string): number {
  return Number(name.match(/\d+/g)?.at(-1) ?? 0);
}
