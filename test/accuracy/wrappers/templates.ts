// Sites drawn after the markup that content systems and people really write, inside a cluttered frame.
import { escapeHtml } from "../../support/northby.ts";
import { chanceOf, KINDS, recordsOf } from "./listings.ts";
import { framed, read } from "./sites.ts";

const all = (items, draw) => items.map(draw).join("\n");
const maybe = (value, html) => (value ? html : "");
const { shops, clinics, rentals, meetings, permits } = KINDS;
const words =
  (text) =>
  ({ pick }) =>
    pick(text.split(", "));
const postcode = ({ between }) => `0${between(2100, 2199)}`;
const GERMAN = {
  name: [
    "",
    (chance) =>
      `${words("Apotheke, Praxis, Bäckerei, Kita")(chance)} ${words("am Markt, Müller, St. Georg, Süd, an der Oder, Lindenhof, Weiß")(chance)}`,
  ],
  street: [
    "",
    (chance) =>
      `${words("Hauptstraße, Am Anger, Karl-Marx-Allee, Mühlenweg, Bahnhofstr.")(chance)} ${chance.between(1, 120)}${chance.is(0.2) ? " a" : ""}`,
  ],
  postcode: ["", ({ between }) => `${between(10000, 15999)}`],
  town: ["", ({ mostly }) => mostly(["Nordstadt", "Bad Südheim", "Frankfurt (Oder)"])],
  phone: ["", ({ between }) => `0335 ${between(2000, 999999)}`, 0.8],
};

/** For each: its fields, and how a list of them, or with `isDetail` one of them, is drawn. */
const TEMPLATES = {
  "a page typed in an editor": {
    fields: { name: shops.name, address: clinics.address, phone: shops.phone },
    draw: (rs, { is }) =>
      all(
        rs,
        (r) =>
          `<p>${is(0.7) ? `<strong>${r.name}</strong><br>` : `<strong>${r.name}<br></strong>`}${r.address}${maybe(r.phone, `<br>${r.phone}`)}${maybe(is(0.3), '<br><a href="/w">Website</a>')}</p>${maybe(is(0.3), "<p>&nbsp;</p>")}`,
      ),
  },
  "an address with an optional line": {
    fields: {
      name: clinics.name,
      address: ["", (chance) => maybe(chance.is(0.25), "Medical Arts Building\n") + clinics.address[1](chance)],
      phone: shops.phone,
      fax: clinics.fax,
    },
    draw: (rs) =>
      all(
        rs,
        (r) =>
          `<div class="office"><h4>${r.name}</h4><p>${r.address}${maybe(r.phone, `<br>Phone: ${r.phone}`)}${maybe(r.fax, `<br>Fax: ${r.fax}`)}<br><a href="/d">Get directions</a></p></div>`,
      ),
  },
  "terms and definitions": {
    fields: { title: meetings.title, date: meetings.date, venue: meetings.venue },
    draw: (rs, { is }) =>
      `<dl>${all(rs, (r) => `<dt>${r.date}</dt><dd><a href="/m">${r.title}</a></dd><dd>${r.venue}</dd>${maybe(is(0.4), '<dd><a href="/a.pdf">Agenda</a></dd>')}`)}</dl>`,
  },
  "two rows to a record": {
    fields: { number: permits.number, issued: permits.issued, street: permits.street, work: permits.work },
    draw: (rs) =>
      `<table>${all(rs, (r) => `<tr class="head"><td><a href="/p">${r.number}</a></td><td>${r.issued}</td></tr><tr><td>${r.street}</td><td>${r.work}</td></tr><tr><td colspan="2"><hr></td></tr>`)}</table>`,
  },
  "sentences in a list": {
    fields: { title: meetings.title, date: meetings.date, time: meetings.time, venue: meetings.venue },
    draw: (rs) => `<ul>${all(rs, (r) => `<li>${r.title} on ${r.date} at ${r.time} (${r.venue})</li>`)}</ul>`,
  },
  "a postcode and a town on one line, in German": {
    fields: GERMAN,
    draw: (rs) =>
      all(
        rs,
        (r) =>
          `<div class="eintrag"><span class="titel">${r.name}</span><br>${r.street}<br>${r.postcode} ${r.town}${maybe(r.phone, `<br>Tel. ${r.phone}`)}</div>`,
      ),
  },
  "generated class names, and facts in a row": {
    fields: {
      title: rentals.title,
      rent: rentals.rent,
      beds: rentals.beds,
      street: shops.street,
      features: rentals.features,
    },
    draw: (rs, { is }) =>
      all(
        rs,
        (r) =>
          `<div class="css-9x2k1"><a class="css-77ab3" href="/r"><div class="css-1q2w3">${maybe(is(0.25), '<span class="css-5t6y7">Price cut</span>')}<img src="/i.jpg" alt="${r.title}"></div><div class="css-0p9o8"><div class="css-4r5t6">${r.rent ?? "Contact us"}</div><div class="css-8u7y6">${r.title}</div><div class="css-2w3e4"><span>${r.beds}</span><span>·</span><span>${r.street}</span></div><div class="css-6y5t4">${all(r.features ?? [], (item) => `<span class="css-3e2w1">${item}</span>`)}</div></div></a></div>`,
      ),
    truth: (r) => ({ ...r, rent: r.rent ?? "Contact us" }),
  },
  "a table for each ward, with rows that head it": {
    fields: { name: shops.name, street: shops.street, phone: shops.phone },
    draw: (rs) =>
      all(
        [rs.slice(0, 2), rs.slice(2, 6), rs.slice(6)],
        (some, n) =>
          `<table class="t"><tr><td colspan="3"><b>Ward ${n + 1}</b></td></tr><tr><td>Name</td><td>Address</td><td>Phone</td></tr>${all(some, (r) => `<tr><td>${r.name}</td><td>${r.street}</td><td>${r.phone ?? "&nbsp;"}</td></tr>`)}</table>`,
      ),
  },
  "an accordion, with captions for small screens": {
    fields: { name: clinics.name, street: shops.street, director: clinics.director, phones: clinics.phones },
    draw: (rs) =>
      all(
        rs,
        (r) =>
          `<div class="panel"><div class="panel-heading"><button>${r.name}</button></div><div class="panel-body" style="display:none"><span class="sr-only">Address</span> <span>${r.street}</span>${maybe(r.director, `<div><i class="fa fa-user"></i> ${r.director}</div>`)}${all(r.phones, (phone) => `<div><i class="fa fa-phone"></i> <a href="tel:1">${phone}</a></div>`)}</div></div>`,
      ),
  },
  "a few meetings, with no address": {
    count: 4,
    fields: { title: meetings.title, date: meetings.date, time: meetings.time },
    draw: (rs) =>
      all(
        rs,
        (r) =>
          `<div class="views-row"><div class="views-field-title"><a href="/m">${r.title}</a></div><div class="views-field-date"><time>${r.date}</time> - <time>${r.time}</time></div></div>`,
      ),
  },
  "counts beside names": {
    fields: {
      name: shops.name,
      capacity: ["", ({ between }) => `${between(30, 90) * 10}`],
      free: ["", ({ between }) => `${between(0, 290)}`, 0.85],
    },
    draw: (rs) =>
      `<table><tr><th></th><th>Car park</th><th>Spaces</th><th>Free</th></tr>${all(rs, (r) => `<tr><td><img src="/p.png"></td><td><a href="/p">${r.name}</a></td><td>${r.capacity}</td><td>${r.free ?? ""}</td></tr>`)}</table>`,
  },
  "a listing's page, with similar ones below": {
    isDetail: true,
    fields: {
      title: rentals.title,
      street: shops.street,
      town: shops.town,
      rent: ["", rentals.rent[1]],
      agent: rentals.agent,
      features: rentals.features,
    },
    draw: ([r], chance) =>
      `<ol class="crumbs"><li>Rentals</li><li>Northby</li></ol><div class="listing"><h1>${r.title}</h1><p class="where">${r.street}, ${r.town}</p><p class="price">${r.rent}</p>${maybe(r.features, `<h3>Features</h3><ul>${all(r.features ?? [], (item) => `<li>${item}</li>`)}</ul>`)}<h3>Offered by</h3><p>${r.agent}</p></div><h3>Similar</h3>${all(recordsOf(rentals, 2, chance), (other) => `<div class="mini"><a href="/r">${other.title}</a><p class="price">${other.rent ?? ""}</p></div>`)}<p>© Northby Realty</p>`,
  },
  "a permit's page, whose rows come and go": {
    isDetail: true,
    fields: {
      number: permits.number,
      street: permits.street,
      work: permits.work,
      cost: permits.cost,
      contractors: ["", (chance) => chance.some([1, 2, 3], 3).map(() => permits.applicant[1](chance))],
    },
    draw: ([r], { is }) =>
      `<h2>Permit ${r.number} - ${r.work}</h2><table>${maybe(is(0.4), "<tr><td>Status</td><td>On hold</td></tr>")}<tr><td>Site</td><td>${r.street}</td></tr>${maybe(r.cost, `<tr><td>Cost</td><td>${r.cost}</td></tr>`)}<tr><td>Fee</td><td>$50</td></tr><tr><td>Contractors</td><td>${r.contractors.map((name) => `<a href="/c">${name}</a>`).join(", ")}</td></tr></table>`,
  },
  "a shop's page, in running text": {
    isDetail: true,
    fields: {
      name: shops.name,
      street: shops.street,
      town: shops.town,
      postcode: ["", postcode],
      phone: shops.phone,
      services: shops.services,
    },
    draw: ([r], { is }) =>
      `<div id="profile"><b class="big">${r.name}</b><br>${maybe(is(0.3), "<i>Member since 2019</i><br>")}${r.street}<br>${r.town}, MA ${r.postcode}<br>${maybe(r.phone, `${r.phone}<br>`)}<br><b>We offer:</b> ${r.services.join(", ")}<br><a href="/c">Claim this page</a></div>`,
  },
};
export const TEMPLATE_COUNT = Object.keys(TEMPLATES).length;

const TOPICS = ["Parks", "Taxes", "Trash", "Voting", "Water", "Zoning", "Schools", "Police", "Housing", "Jobs"];
const CLUTTER = [
  () =>
    `<div class="refine">${all(TOPICS, (topic) => `<div><b>${topic}</b><ul>${all(TOPICS.slice(0, 6), (other, n) => `<li><label><input type="checkbox"> ${other} and ${topic} (${n + 2})</label></li>`)}</ul></div>`)}</div>`,
  () =>
    `<div class="tiles">${all(TOPICS, (topic) => `<div class="tile"><h3><a href="/t">${topic}</a></h3><p>Find out what the town does about ${topic.toLowerCase()}, and whom to ask for help with it.</p></div>`)}</div>`,
  () =>
    `<div class="contacts">${all(["Town Clerk", "Public Works"], (office, n) => `<div><h5>${office}</h5><p>${n + 1} Main St<br>Northby, MA 02101<br>(617) 555-000${n}</p></div>`)}</div>`,
  () =>
    `<div class="archive">${all([2024, 2025, 2026], (year) => `<h5>${year}</h5><ul>${all([1, 3, 5, 7, 9, 11], (month) => `<li><a href="/m.pdf">Minutes of ${month}/12/${year}</a></li>`)}</ul>`)}</div>`,
];

/** As `siteOf`, from one of the templates. */
export function templateSiteOf(seed) {
  const chance = chanceOf(seed);
  const [name, { fields, draw, isDetail, count, truth = (record) => record }] =
    Object.entries(TEMPLATES)[seed % TEMPLATE_COUNT];
  const clutter = chance
    .some(CLUTTER, 3)
    .map((one) => one())
    .join("");
  const shown = (value) => (Array.isArray(value) ? value.map(shown) : escapeHtml(value).replaceAll("\n", "<br>"));
  const pages = (isDetail ? Array(12).fill(1) : [count ?? chance.between(8, 14), count ?? 12]).map((size) => {
    const records = recordsOf(fields, size, chance);
    const escaped = records.map((record) =>
      Object.fromEntries(Object.entries(record).map(([key, value]) => [key, shown(value)])),
    );
    return {
      html: framed(`<div>${draw(escaped, chance)}</div>${clutter}`, chance),
      records: records.map((record) => read(truth(record))),
    };
  });
  return { name: `${seed}: ${name}`, isDetail, pages };
}
