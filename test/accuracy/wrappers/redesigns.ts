// Sites before and after a redesign. No record of the old pages is on the new ones, unless a case says so.
import { escapeHtml } from "../../support/northby.ts";
import { chanceOf, KINDS, MONTHS, recordsOf } from "./listings.ts";
import { framed, read } from "./sites.ts";

const all = (items, draw) => items.map(draw).join("\n");
const maybe = (value, html) => (value ? html : "");
const table = (headers, rows) =>
  `<table><tr>${all(headers, (header) => `<th>${header}</th>`)}</tr>${all(rows, (row) => `<tr>${all(row, (cell) => `<td>${cell ?? ""}</td>`)}</tr>`)}</table>`;
const only = (kind, ...names) => Object.fromEntries(names.map((name) => [name, KINDS[kind][name]]));
const dated = (name, write) => (record) => {
  const [, month, day] = /(\w+) (\d+)/.exec(record[name]);
  return { ...record, [name]: write(month, day, String(MONTHS.indexOf(month) + 1).padStart(2, "0")) };
};
const LOTS = {
  name: KINDS.shops.name,
  capacity: ["Spaces", ({ between }) => `${between(30, 90) * 10}`],
  free: ["Free", ({ between }) => `${between(0, 290)}`],
};
const EVENTS = {
  title: [
    "Event",
    ({ pick }) => pick(["Story time", "Chess club", "Blood drive", "Film night", "Book sale", "Tax help"]),
  ],
  date: KINDS.meetings.date,
  venue: KINDS.meetings.venue,
};
const SUMMER = ["Kayak lessons", "Concert on the green", "Fireworks", "Farmers market opens", "Junior tennis camp"];

/** `before` and `after` draw records; `rewrite` gives a new record as the new site spells it. */
const REDESIGNS = {
  "a table of meetings becomes cards, with dates in figures": {
    fields: only("meetings", "title", "date", "time", "street"),
    before: (rs) =>
      table(
        ["Meeting", "Date", "Time", "Address"],
        rs.map((r) => [r.title, r.date, r.time, r.street]),
      ),
    rewrite: dated("date", (_, day, month) => `${month}/${day.padStart(2, "0")}/2028`),
    after: (rs) =>
      all(
        rs,
        (r) =>
          `<div class="ev"><span class="a">${r.date}</span> <span class="b">${r.time}</span><h3>${r.title}</h3><p>${r.street}</p></div>`,
      ),
  },
  "cards of permits become a table with other headers": {
    fields: only("permits", "number", "street", "applicant", "cost", "issued"),
    before: (rs) =>
      all(
        rs,
        (r) =>
          `<div class="permit"><h4>${r.number}</h4><p>Site: ${r.street}</p><p>Applicant: ${r.applicant}</p>${maybe(r.cost, `<p>Cost: ${r.cost}</p>`)}<p>Issued: ${r.issued}</p></div>`,
      ),
    rewrite: (r) => ({
      ...dated("issued", (_, day, month) => `2028-${month}-${day.padStart(2, "0")}`)(r),
      number: r.number.replace("27", "28"),
    }),
    after: (rs) =>
      table(
        ["Record #", "Date", "Location", "Applicant name", "Valuation"],
        rs.map((r) => [r.number, r.issued, r.street, r.applicant, r.cost]),
      ),
  },
  "events with new titles, and dates with weekdays": {
    fields: EVENTS,
    before: (rs) =>
      `<ul>${all(rs, (r) => `<li><b>${r.title}</b><br><i>${r.date}</i><br><span>${r.venue}</span></li>`)}</ul>`,
    rewrite: (r, n) => ({
      ...dated("date", (month, day) => `Tue ${day} ${month.slice(0, 3)}`)(r),
      title: `${SUMMER[n % 5]}${n > 4 ? " (repeat)" : ""}`,
    }),
    after: (rs) =>
      all(
        rs,
        (r) =>
          `<div class="x1"><div class="x2"><a href="/e">${r.title}</a></div><div class="x3">${r.date}</div><div class="x4">${r.venue}</div><a href="/r">Register</a></div>`,
      ),
  },
  "rentals move from a list to tiles with icons": {
    fields: only("rentals", "title", "address", "rent", "beds"),
    before: (rs) =>
      all(
        rs,
        (r) =>
          `<div class="ad"><h2>${r.title}</h2><p class="where">${r.address}</p>${maybe(r.rent, `<p class="rent">${r.rent}</p>`)}<p class="size">${r.beds}</p></div>`,
      ),
    rewrite: (r) => ({ ...r, ...(r.rent && { rent: `${r.rent}/mo` }), beds: r.beds.replace(/beds?/, "bd") }),
    after: (rs) =>
      all(
        rs,
        (r) =>
          `<a class="tile" href="/r"><div class="css-1a">${r.rent ?? ""}</div><div class="css-2b"><i class="bed"></i>${r.beds}</div><h3>${r.title}</h3><address>${r.address}</address></a>`,
      ),
  },
  "a phone and a fax change places, under captions": {
    fields: { ...only("clinics", "name", "address", "fax"), phone: ["Phone", KINDS.clinics.fax[1]] },
    before: (rs) =>
      table(
        ["Clinic", "Address", "Phone", "Fax"],
        rs.map((r) => [r.name, r.address, r.phone, r.fax]),
      ),
    rewrite: (r) => ({ ...r, phone: r.phone.replace(/\((\d+)\) /, "$1.").replace("-", ".") }),
    after: (rs) =>
      all(
        rs,
        (r) =>
          `<section><h2>${r.name}</h2><dl><dt>Visit</dt><dd>${r.address}</dd>${maybe(r.fax, `<dt>Fax</dt><dd>${r.fax}</dd>`)}<dt>Call</dt><dd>${r.phone}</dd></dl></section>`,
      ),
  },
  "pages of one permit each get a new template": {
    isDetail: true,
    fields: only("permits", "number", "street", "work", "issued"),
    before: ([r]) =>
      `<h1>${r.number}</h1><table><tr><th>Site<td>${r.street}</tr><tr><th>Work<td>${r.work}</tr><tr><th>Issued<td>${r.issued}</tr></table>`,
    rewrite: dated("issued", (month, day) => `${day} ${month.slice(0, 3)} 2028`),
    after: ([r]) =>
      `<div class="hero"><h2>${r.number}</h2><p>${r.street}</p></div><div class="facts"><div><small>Date of issue</small><div>${r.issued}</div></div><div><small>Type of work</small><div>${r.work}</div></div></div>`,
  },
  "meetings become lines of text under headings": {
    fields: only("meetings", "title", "date", "time", "venue"),
    before: (rs) =>
      all(
        rs,
        (r) =>
          `<div class="m"><h3>${r.title}</h3><p class="d">${r.date}</p><p class="t">${r.time}</p><p class="v">${r.venue}</p></div>`,
      ),
    rewrite: (r) => ({
      ...dated("date", (month, day) => `${month.slice(0, 3)}. ${day}, 2028`)(r),
      time: r.time.replace(" PM", "pm").replace(" AM", "am"),
    }),
    after: (rs) => all(rs, (r) => `<h4>${r.title}</h4><p>${r.date} | ${r.time}<br>${r.venue}</p>`),
  },
  "inspections by people never seen, in a table with no header": {
    fields: {
      ...only("permits", "street", "applicant", "issued"),
      score: ["Score", ({ between }) => `${between(60, 100)}`],
    },
    before: (rs) =>
      table(
        ["Site", "Applicant", "Issued", "Score"],
        rs.map((r) => [r.street, r.applicant, r.issued, r.score]),
      ),
    rewrite: (r, n) => ({
      ...dated("issued", (_, day, month) => `${Number(month)}/${day}/28`)(r),
      applicant: `${["Ivo", "Jun", "Kira", "Lars", "Mina"][n % 5]} ${["Quist", "Abara", "Weiss", "Tanaka"][n % 4]}`,
    }),
    after: (rs) =>
      `<div class="grid">${all(rs, (r) => `<div class="tr">${all([r.street, r.applicant, r.issued, r.score], (cell) => `<div class="td">${cell}</div>`)}</div>`)}</div>`,
  },
  "shops are now drawn by a script, from its data": {
    fields: only("shops", "name", "street", "phone"),
    before: (rs) =>
      all(rs, (r) => `<p><strong>${r.name}</strong><br>${r.street}${maybe(r.phone, `<br>${r.phone}`)}</p>`),
    after: (rs) =>
      `<div id="app"></div><script>window.DATA = ${JSON.stringify({ places: rs.map((r, id) => ({ id, label: r.name, line1: r.street, tel: r.phone })) }).replaceAll("&amp;", "&")}</script>`,
  },
};

/** The same car parks, whose counts of free spaces have all changed. */
const COUNTED = {
  "free spaces under a new header": {
    fields: LOTS,
    survives: true,
    before: (rs) =>
      table(
        ["Car park", "Spaces", "Free"],
        rs.map((r) => [r.name, r.capacity, r.free]),
      ),
    rewrite: (r, n) => ({ ...r, free: `${(Number(r.free) + 37 + 11 * n) % 290}` }),
    after: (rs) =>
      table(
        ["Garage", "Available now", "Total"],
        rs.map((r) => [r.name, r.free, r.capacity]),
      ),
  },
  "free spaces with no caption": {
    fields: LOTS,
    survives: true,
    before: (rs) =>
      table(
        ["Car park", "Spaces", "Free"],
        rs.map((r) => [r.name, r.capacity, r.free]),
      ),
    rewrite: (r, n) => ({ ...r, free: `${(Number(r.free) + 37 + 11 * n) % 290}` }),
    after: (rs) =>
      all(
        rs,
        (r) =>
          `<div class="lot"><h3>${r.name}</h3><div class="n1">${r.capacity}</div><div class="n2">${r.free}</div></div>`,
      ),
  },
};

/** A field is gone, and something else of its shape stands in its place. Any repair is wrong. */
const TRAPS = {
  "a count of levels, where the free spaces were": {
    ...COUNTED["free spaces under a new header"],
    after: (rs) =>
      table(
        ["Car park", "Spaces", "Levels"],
        rs.map((r, n) => [r.name, r.capacity, 1 + (n % 6)]),
      ),
  },
  "the date of expiry, where that of issue was": {
    fields: only("permits", "number", "street", "issued"),
    before: (rs) =>
      table(
        ["Permit", "Site", "Issued"],
        rs.map((r) => [r.number, r.street, r.issued]),
      ),
    after: (rs) =>
      table(
        ["Permit", "Site", "Expires"],
        rs.map((r, n) => [r.number, r.street, `May ${n + 1}, 2029`]),
      ),
  },
  "the inspector, where the applicant was": {
    fields: only("permits", "number", "street", "applicant"),
    before: (rs) =>
      table(
        ["Permit", "Site", "Applicant"],
        rs.map((r) => [r.number, r.street, r.applicant]),
      ),
    after: (rs) =>
      table(
        ["Permit", "Site", "Inspector"],
        rs.map((r, n) => [r.number, r.street, ["Ivo Quist", "Jun Abara", "Kira Weiss"][n % 3]]),
      ),
  },
  "a slogan, where the owner was": {
    fields: only("shops", "name", "street", "owner"),
    before: (rs) =>
      all(rs, (r) => `<div class="s"><h3>${r.name}</h3><p class="a">${r.street}</p><p class="o">${r.owner}</p></div>`),
    after: (rs) =>
      all(
        rs,
        (r, n) =>
          `<li><h2>${r.name}</h2><div>${r.street}</div><div>${["Open late", "Fresh daily", "Family run", "Best in town", "Come on in"][n % 5]}</div></li>`,
      ),
  },
  "two dates with no captions": {
    fields: only("permits", "number", "street", "issued"),
    before: (rs) =>
      table(
        ["Permit", "Site", "Issued"],
        rs.map((r) => [r.number, r.street, r.issued]),
      ),
    after: (rs) =>
      all(rs, (r, n) => `<li><h3>${r.number}</h3><p>${r.street}</p><i>3/${n + 1}/2028</i> <u>9/${n + 2}/2028</u></li>`),
  },
  "the town's news, where its events were": {
    fields: EVENTS,
    before: REDESIGNS["events with new titles, and dates with weekdays"].before,
    after: (rs) =>
      all(
        rs,
        (_, n) =>
          `<article><h3>Mayor's letter, week ${n + 1}</h3><time>June ${n + 1}, 2028</time><p>${["Press office", "Clerk", "Public works"][n % 3]}</p></article>`,
      ),
  },
};

export const GROUPS = { redesigns: REDESIGNS, counted: COUNTED, traps: TRAPS };

export function redesignOf({ fields, before, after, rewrite = (record) => record, survives, isDetail }, seed) {
  const chance = chanceOf(seed);
  const old = recordsOf(fields, 12, chance);
  const titles = old.map((record) => Object.values(record)[0]);
  const isNew = (record) => new Set(titles).size < 8 || !titles.includes(Object.values(record)[0]);
  const now = (survives ? old : recordsOf(fields, 40, chance).filter(isNew).slice(0, 10)).map(rewrite);
  const escaped = (record) =>
    Object.fromEntries(Object.entries(record).map(([name, text]) => [name, escapeHtml(text).replaceAll("\n", "<br>")]));
  const pagesOf = (records, draw) =>
    (isDetail ? records.map((record) => [record]) : [records]).map((some) => ({
      html: framed(draw(some.map(escaped)), chance),
      records: some.map((record) => read(record)),
    }));
  return { before: { isDetail, pages: pagesOf(old, before) }, after: pagesOf(now, after) };
}
