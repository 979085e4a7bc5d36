import { isTag } from "domhandler";
import { classesOf, commonAncestor, elementsIn } from "../page/dom.ts";
import type { Page } from "../page/page.ts";
import { WITHDRAWN } from "../page/withdrawn.ts";
import type { FoundObject } from "./assemble.ts";
import { shareOf, spread, unique } from "./collections.ts";
import { doubtOf } from "./learning/hooks.ts";
import { piecesIn } from "./rules/text-nodes.ts";
import type { Wrapper } from "./wrapper.ts";

/** Fewer than `least` say too little about a template to tell another from it. */
const LANDMARKS = { least: 4, most: 12, minShareFound: 0.25 };
const MAX_NOTICE_LENGTH = 80;
/** "This flat was removed" speaks of the listing, where "Oak was removed" may be the title of one. */
const ABOUT_ITSELF = /^\P{L}*(this|that|sorry|oops|est[ea]|diese[rs]?|cette?|deze|quest[oa])\P{L}/iu;

/**
 * Why a page that should be one listing is not, though rules have found values on it. The page of a removed listing
 * has a heading too, and often a price or an address in a banner.
 */
export function whyNoListing({ record, landmarks }: Wrapper, page: Page, found: FoundObject): string | undefined {
  const isWhole = found.parts.size === record?.fields.length;
  const notice = headingsOn(page).find((heading) => {
    const at = heading.length <= MAX_NOTICE_LENGTH ? heading.search(WITHDRAWN) : -1;
    return at === 0 || (at > 0 && (ABOUT_ITSELF.test(heading) || (!isWhole && !/\d/.test(heading))));
  });
  if (notice) return `${page.url} gave no record, because it says "${notice}".`;
  if (isWhole || !landmarks) return undefined;
  const classes = new Set(elementsIn(page.dom).flatMap(classesOf));
  if (shareOf(landmarks, (name) => classes.has(name)) >= LANDMARKS.minShareFound) return undefined;
  return `${page.url} gave no record, because it lacks some fields and is not built like the pages that were taught.`;
}

/** The classes that every taught page has among its values. Those of the site's frame are on a notice too. */
export function landmarksOf(taught: { page: Page; found: FoundObject }[]): string[] | undefined {
  const [first = [], ...others] = taught.map(({ page, found }) => {
    const nodes = [...found.parts.values()].flat().flatMap((part) => piecesIn(page, part).map(({ node }) => node));
    const holder = nodes.length ? commonAncestor(nodes) : undefined;
    return holder && isTag(holder) ? unique(elementsIn(holder).flatMap(classesOf)) : [];
  });
  const shared = first.filter((name) => !doubtOf(name) && others.every((classes) => classes.includes(name)));
  return others.length && shared.length >= LANDMARKS.least ? spread(shared, LANDMARKS.most) : undefined;
}

function headingsOn({ visible: { spans, text } }: Page): string[] {
  const headings: string[] = [];
  for (const [node, { start, end }] of spans) {
    if (isTag(node) && node.name === "h1") headings.push(text.slice(start, end).trim());
  }
  return headings;
}
