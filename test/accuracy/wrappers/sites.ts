// Generated sites: a kind of record, a frame around each, a way to set each field, and the clutter of real pages.
import { escapeHtml } from "../../support/northby.ts";
import { chanceOf, KINDS, recordsOf } from "./listings.ts";

const all = (items, draw) => items.map(draw).join("\n");
const shown = (text) => escapeHtml(text).replaceAll("\n", "<br>");

const ITEMS = {
  bullets: (items) => `<ul>${all(items, (item) => `<li>${item}</li>`)}</ul>`,
  chips: (items) => all(items, (item) => `<span class="tag">${item}</span>`),
  links: (items) => items.map((item) => `<a href="/find">${item}</a>`).join(", "),
  commas: (items) => items.join(", "),
  bars: (items) => items.join(" | "),
  lines: (items) => items.join("<br>"),
};
const SETTINGS = {
  classed: ({ name, html }) => `<div class="listing-${name}">${html}</div>`,
  utility: ({ name, html }) =>
    `<div class="flex text-sm mt-1"><i class="icon icon-${name}"></i> <span>${html}</span></div>`,
  bold: ({ label, html }) => `<div><strong>${label}:</strong> ${html}</div>`,
  inline: ({ label, html }) => `<div>${label}: ${html}</div>`,
  terms: ({ label, html }) => `<dl><dt>${label}</dt><dd>${html}</dd></dl>`,
  drupal: ({ name, label, html }) =>
    `<div class="field field--name-field-${name}"><div class="field__label">${label}</div><div class="field__item">${html}</div></div>`,
  breaks: ({ label, html, isOptional }) => `${isOptional ? `${label}: ` : ""}${html}<br>`,
  bare: ({ label, html, isOptional }) => `<div>${isOptional ? `<em>${label}</em> ` : ""}${html}</div>`,
};
const FRAMES = {
  cards: (parts) => all(parts, (part) => `<article class="card"><div class="card-body">${part}</div></article>`),
  items: (parts) =>
    `<ul class="results">${all(parts, (part, n) => `<li class="${n % 2 ? "even" : "odd"}">${part}</li>`)}</ul>`,
  grid: (parts) =>
    all(
      inGroups(parts, 3),
      (row) => `<div class="row">${all(row, (part) => `<div class="col-md-4">${part}</div>`)}</div>`,
    ),
  sections: (parts) =>
    all(
      inGroups(parts, 5),
      (group, n) =>
        `<section><h2>Ward ${n + 1}</h2>${all(group, (part) => `<div class="entry">${part}</div>`)}</section>`,
    ),
  runs: (parts) => `<div class="content"><p>These are listed as they were filed.</p>${parts.join("\n")}</div>`,
  ruled: (parts) => `<div class="content">${parts.join("<hr>")}</div>`,
  cells: (parts) =>
    `<table>${all(inGroups(parts, 2), (row) => `<tr>${all(row, (part) => `<td>${part}</td>`)}</tr>`)}</table>`,
};
export const LAYOUTS = [...Object.keys(FRAMES), "table", "plain table", "detail"];
const REMARKS = ["A Northby favourite since 1987.", "Closed on holidays. Ask at City Hall.", "Updated 3 days ago"];
const ADVERT = '<h3>Your advert here</h3><a href="/ads">Learn more</a>';

/** Two list pages, or twelve pages of one record each. Each page comes with the records that it truly has. */
export function siteOf(seed) {
  const chance = chanceOf(seed);
  const kind = chance.pick(Object.keys(KINDS));
  const layout = LAYOUTS[seed % LAYOUTS.length];
  const fields = KINDS[kind];
  const style = styleOf(fields, chance);
  const untaught = chance.is(0.5) ? chance.pick(Object.keys(fields).slice(2)) : undefined;
  const counts = layout === "detail" ? Array(12).fill(1) : [chance.between(8, 16), chance.between(8, 16)];
  const pages = counts.map((count) => {
    const records = recordsOf(fields, count, chance);
    return {
      html: framed(draw(layout, records, style, chance), chance),
      records: records.map((one) => read(one, untaught)),
    };
  });
  return {
    name: `${seed}: ${kind}, ${layout}, ${style.setting}, ${style.items}`,
    isDetail: layout === "detail",
    pages,
  };
}

function styleOf(fields, chance) {
  const [title, ...rest] = Object.keys(fields);
  const isPlain = (name) =>
    fields[name]?.[2] === undefined && /^(street|town|date|time|beds|agent|work|applicant)$/.test(name);
  const pairs = rest.filter((name, n) => isPlain(name) && isPlain(rest[n + 1]));
  return {
    fields,
    title,
    rest,
    setting: chance.pick(Object.keys(SETTINGS)),
    items: chance.pick(Object.keys(ITEMS)),
    heading: chance.pick([
      "<h3>%</h3>",
      '<h3 class="title"><a href="/more">%</a></h3>',
      "<h4>%</h4>",
      "<div><b>%</b></div>",
    ]),
    sharesLine: chance.is(0.4) && chance.pick(pairs),
    joiner: chance.pick([", ", " | ", " - ", " · "]),
    has: Object.fromEntries(["badges", "remarks", "adverts", "buttons", "cuts"].map((name) => [name, chance.is(0.35)])),
  };
}

function draw(layout, records, style, chance) {
  if (layout.endsWith("table")) return table(records, style, layout === "table", chance);
  const parts = records.map((record) => entry(record, style, chance));
  if (layout === "detail") return `<div class="node">${parts[0].replace(/(<\/?h)[234]/g, "$11")}</div>`;
  const hasAdvert = style.has.adverts && /cards|items|grid/.test(layout);
  return FRAMES[layout](hasAdvert ? parts.toSpliced(4, 0, ADVERT) : parts);
}

function entry(record, style, chance) {
  const { fields, title, rest, sharesLine, has } = style;
  const second = sharesLine && rest[rest.indexOf(sharesLine) + 1];
  const lines = rest
    .filter((name) => record[name] && name !== second)
    .map((name) => {
      const html =
        shownValue(record, name, style, chance) + (name === sharesLine ? style.joiner + shown(record[second]) : "");
      return SETTINGS[style.setting]({ name, html, label: fields[name][0], isOptional: fields[name][2] !== undefined });
    });
  const heading = style.heading.replace("%", () => shown(record[title]));
  return [
    has.badges && chance.is(0.15) ? `${heading}<span class="badge">New</span>` : heading,
    ...lines,
    has.remarks && chance.is(0.4) ? `<p class="remark">${chance.pick(REMARKS)}</p>` : "",
    has.buttons ? '<a class="btn" href="/map">View on map</a>' : "",
  ].join("\n");
}

function shownValue(record, name, { items, has }, chance) {
  const value = record[name] ?? "";
  if (Array.isArray(value)) return ITEMS[items](value.map(shown));
  return name === "rent" && value && has.cuts && chance.is(0.2) ? `<del>$4,975</del> ${value}` : shown(value);
}

function table(records, style, hasHead, chance) {
  const names = Object.keys(style.fields);
  const head = all(names, (name) => (hasHead ? "<th>%</th>" : "<td><b>%</b></td>").replace("%", style.fields[name][0]));
  const rows = all(
    records,
    (record) => `<tr>${all(names, (name) => `<td>${shownValue(record, name, style, chance)}</td>`)}</tr>`,
  );
  return hasHead
    ? `<table><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`
    : `<table><tr>${head}</tr>${rows}</table>`;
}

export function framed(content, chance) {
  const menu = all(
    ["Home", "Residents", "Business", "Government", "Contact"],
    (word) => `<li><a href="/${word}">${word}</a></li>`,
  );
  const news = all(
    chance
      .shuffled(["Snow ban lifted", "Leaf pickup begins", "Budget hearing set", "Pool opens", "Vote early"])
      .slice(0, 3),
    (words, n) => `<li><h4>${words}</h4><div>March ${n + 3}, 2027</div></li>`,
  );
  return `<!doctype html><html><head><title>Town of Northby</title></head><body><header><b>Northby</b><ul>${menu}</ul></header>
    <div id="page"><div id="main">${content}</div><div id="side"><h3>News</h3><ul>${news}</ul></div></div>
    <footer><div>City Hall</div><div>1 Main St<br>Northby, MA 02101</div><div>Phone: (617) 555-0001</div></footer></body></html>`;
}

/** A record as it is extracted: with a space at each line break. */
export function read(record, leftOut) {
  const entries = Object.entries(record).filter(([name]) => name !== leftOut);
  return Object.fromEntries(
    entries.map(([name, value]) => [name, Array.isArray(value) ? value : value.replaceAll("\n", " ")]),
  );
}

function inGroups(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));
}
