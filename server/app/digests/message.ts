import escaped from "escape-html";
import { areaLabel, labelOf } from "../../model/layer/label.ts";
import { partsOfView, type SavedMap, type Subscription } from "../../model/layer/saved-map.ts";
import type { Item, News } from "./news.ts";

export interface Message {
  subject: string;
  text: string;
  html: string;
}

export interface Letter {
  map: SavedMap;
  subscription: Pick<Subscription, "areas" | "audience" | "every">;
  news: News;
  /** What links begin with. */
  origin: string;
  unsubscribeUrl: string;
  /** The address of the small map, if any item has a pin. */
  picture?: string;
}

export interface NumberedPin {
  number: number;
  pin: number[];
  colour: string;
}

/** Of the small map, in pixels. */
export const SKETCH = { width: 560, height: 320 };

const KINDS = [
  { kind: "added", heading: "New", colour: "#087f5b" },
  { kind: "changed", heading: "Changed", colour: "#5f3dc4" },
] as const;
const FEATURE_ZOOM = 17;

export function pinsOf(news: News): NumberedPin[] {
  const items = KINDS.flatMap(({ kind, colour }) => news[kind].map(({ pin }) => ({ pin, colour })));
  return items.flatMap(({ pin, colour }, at) => (pin ? { number: at + 1, pin, colour } : []));
}

/** The same words as text and as HTML. */
export function writeMessage(letter: Letter): Message {
  const { map, news, subscription, picture, unsubscribeUrl } = letter;
  const { added, changed, gone } = news.counts;
  const where = news.districts.length
    ? ` in ${new Intl.ListFormat("en").format(new Set(news.districts.map(areaLabel)))}`
    : "";
  const counts = [added && `${added} new`, changed && `${changed} changed`, gone && `${gone} gone`].filter(Boolean);
  const subject = `${map.name}${where}: ${counts.join(", ")}`;
  const mapUrl = linkOf(letter);
  const sections = KINDS.filter(({ kind }) => news[kind].length).map(({ kind, heading, colour }) => ({
    heading,
    colour,
    first: kind === "added" ? 1 : news.added.length + 1,
    items: news[kind].map((item) => ({ ...item, link: linkOf(letter, item), lines: linesOf(item, map) })),
    more: news.counts[kind] > news[kind].length ? `And ${news.counts[kind] - news[kind].length} more, on the map.` : "",
  }));
  const left = gone
    ? `${gone === 1 ? "1 that was" : `${gone} that were`} on this map ${gone === 1 ? "is" : "are"} no longer.`
    : "";
  const why = `You get this each ${subscription.every} that there is news.`;

  const text = [
    subject,
    ...sections.flatMap(({ heading, first, items, more }) => [
      heading.toUpperCase(),
      ...items.map(({ title, lines, link, url }, at) =>
        [`${first + at}. ${title}`, ...lines, `Map: ${link}`, ...(url ? [`Source: ${url}`] : [])].join("\n   "),
      ),
      more,
    ]),
    left,
    `The whole map: ${mapUrl}`,
    `${why} To stop: ${unsubscribeUrl}`,
  ];
  const anchor = (url: string, words: string): string =>
    `<a href="${escaped(url)}" style="color:#087f5b">${escaped(words)}</a>`;
  const html = [
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>${escaped(subject)}</title>`,
    `<body style="font:15px/1.45 Arial,sans-serif;color:#212529"><div style="max-width:${SKETCH.width}px">`,
    `<h1 style="font-size:20px">${escaped(subject)}</h1>`,
    picture &&
      `<a href="${escaped(mapUrl)}"><img src="${picture}" width="${SKETCH.width}" style="max-width:100%;border:0" alt="A map of the items below, by their numbers"></a>`,
    ...sections.flatMap(({ heading, colour, first, items, more }) => [
      `<h2 style="font-size:16px;color:${colour}">${heading}</h2><ol start="${first}">`,
      ...items.map(
        ({ title, lines, link, url }) =>
          `<li style="margin-bottom:10px"><b>${anchor(link, title)}</b>${[...lines.map(escaped), ...(url ? [anchor(url, "Source")] : [])].map((line) => `<br>${line}`).join("")}</li>`,
      ),
      `</ol>${more && `<p>${more}</p>`}`,
    ]),
    left && `<p>${left}</p>`,
    `<p>${anchor(mapUrl, "Open the whole map")}</p>`,
    `<p style="font-size:12px;color:#565e66">${why} ${anchor(unsubscribeUrl, "Unsubscribe")}</p></div></body></html>`,
  ];
  return { subject, text: text.filter(Boolean).join("\n\n"), html: html.filter(Boolean).join("\n") };
}

function linesOf({ event, address, values, layer, pin }: Item, { layers }: SavedMap): string[] {
  const place = [event, address, !pin && "Not on the map: its place is not known", layers.length > 1 && labelOf(layer)];
  return [place.filter(Boolean).join(" · "), ...values.map(([column, text]) => `${labelOf(column)}: ${text}`)].filter(
    Boolean,
  );
}

/** A member of the public has no account, and gets the map that needs none. */
function linkOf({ map, subscription, origin }: Letter, item?: Item): string {
  const { query, fragment } = partsOfView(map.view);
  for (const name of ["asOf", "time", ...(subscription.areas.length ? ["district"] : [])]) query.delete(name);
  for (const area of subscription.areas) query.append("district", area);
  if (item) for (const [name, value] of Object.entries({ layer: item.layer, feature: item.id })) query.set(name, value);
  const camera = item?.pin
    ? `#${FEATURE_ZOOM}/${item.pin
        .toReversed()
        .map((degrees) => degrees.toFixed(5))
        .join("/")}`
    : fragment;
  return `${origin}/${subscription.audience === "public" ? "embed" : ""}?${query}${camera}`;
}
