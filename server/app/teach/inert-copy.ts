import { type ChildNode, Comment, Element, isDirective, isTag, isText, type ParentNode, Text } from "domhandler";
import { textContent } from "domutils";
import { linkResolver } from "../../crawl/links.ts";
import type { Page } from "../../page/page.ts";
import { lazySourceOf } from "../../page/pictures.ts";
import { htmlOf } from "../../page/query.ts";
import { piecesOf } from "../../wrapper/rules/text-nodes.ts";
import { assetRelay } from "./assets.ts";
import { type Relay, rewriteCss } from "./rewrite-css.ts";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const DROPPED = words(`script noscript template title meta base iframe frame frameset embed param source track area
  animate animatemotion animatetransform set`);
/** Their text stays, in an element that does nothing. */
const DEFUSED = words("object applet audio video xmp plaintext noembed noframes textarea");
const ACTIVE_ATTRIBUTE =
  /^(on.*|(xlink:)?href|(image)?src(set|doc|sizes)?|action|form.*|ping|poster|background|manifest|integrity|crossorigin|auto(focus|play)|contenteditable|tabindex|accesskey|inert|draggable|data-link|popover.*|command.*)$/;
const CONTROLS = words("input button select summary");
/** A browser moves text out of these, away from a comment that stands before it. */
const TABLE_FRAMES = words("table thead tbody tfoot tr");

/** Undoes what pages do until their scripts have run, or to stop copying. */
const OWN_STYLE = `:where(a[data-link]) { color: LinkText; text-decoration: underline }
html, body { overflow: visible !important; opacity: 1 !important; visibility: visible !important; display: block !important }
* { user-select: text !important; pointer-events: auto !important;
  animation-duration: 0s !important; scroll-behavior: auto !important; cursor: default !important }`;

interface Copying {
  starts: Map<ChildNode, number>;
  resolve(link: string): string | undefined;
  relay: Relay;
  isPlain: boolean;
}

/**
 * The page with its look and nothing that acts: no script, frame, refresh, form target or live link. Style sheets and
 * pictures come through the relay. A comment before each piece of text gives its offset in the page's visible text.
 * `isPlain` leaves out the site's styles, which shows what they hide.
 */
export function inertCopy(page: Page, isPlain: boolean): string {
  const resolve = linkResolver(page);
  const starts = new Map(piecesOf(page).map(({ node, start }) => [node, start]));
  const copy = copyChildren(page.dom, { starts, resolve, relay: assetRelay(resolve), isPlain });
  // Old pages are laid out for the quirks of a page with no doctype.
  const doctype = page.dom.children.filter(isDirective).find(({ data }) => /^!doctype [\w\s"'/:.-]+$/i.test(data));
  const ownStyle = new Element("style", {}, []);
  const kept = doctype ? [doctype.cloneNode()] : [];
  return htmlOf([...kept, ...copy, adopt(ownStyle, [new Text(OWN_STYLE)])]);
}

function copyChildren(parent: ParentNode, copying: Copying): ChildNode[] {
  return parent.children.flatMap((node): ChildNode[] => {
    if (isTag(node)) return copyElement(node, copying);
    if (!isText(node)) return [];
    const start = copying.starts.get(node);
    if (start === undefined) return [new Text(node.data)];
    const marked = [new Comment(String(start)), new Text(node.data)];
    return isTag(parent) && TABLE_FRAMES.has(parent.name) ? [adopt(new Element("span", {}), marked)] : marked;
  });
}

function copyElement(element: Element, copying: Copying): Element[] {
  const { name, attribs } = element;
  if (DROPPED.has(name)) return [];
  if (name === "style" || name === "link") return copying.isPlain ? [] : copyStyles(element, copying.relay);
  const safeName = DEFUSED.has(name) ? "div" : /^[a-z][\w:-]*$/.test(name) ? name : "span";
  const kept = Object.entries(attribs).filter(([key]) => /^[a-z][\w:-]*$/.test(key) && !ACTIVE_ATTRIBUTE.test(key));
  const attributes = Object.entries({ ...Object.fromEntries(kept), ...ownAttributes(element, copying) });
  const given = attributes.filter((entry): entry is [string, string] => entry[1] !== undefined);
  return [adopt(new Element(safeName, Object.fromEntries(given)), copyChildren(element, copying))];
}

function ownAttributes(element: Element, copying: Copying): Record<string, string | undefined> {
  const { name, attribs } = element;
  const { resolve, relay, isPlain } = copying;
  const media = (link: string | undefined): string | undefined =>
    link === undefined || isPlain ? undefined : /^data:image\//i.test(link) ? link : relay(link, "media");
  const picture = lazySourceOf(element) || attribs.src || attribs.srcset?.trim().split(/\s/)[0];
  const symbol = attribs.href ?? attribs["xlink:href"];
  return {
    style: attribs.style && !isPlain ? rewriteCss(attribs.style, relay) : undefined,
    background: media(attribs.background),
    ...(isPlain && { hidden: undefined }),
    ...(name === "details" && { open: "", name: undefined }),
    ...(name === "img" && { src: media(picture), loading: "lazy", draggable: "false" }),
    ...(name === "svg" && isPlain && { width: "16", height: "16" }),
    ...(name === "use" && symbol?.startsWith("#") && { href: symbol }),
    // A page with no address of its own cannot resolve its links, but can still give them as written.
    ...(name === "a" && "href" in attribs && { "data-link": resolve(attribs.href ?? "") ?? attribs.href }),
    ...(CONTROLS.has(name) && { tabindex: "-1" }),
  };
}

function copyStyles(element: Element, relay: Relay): Element[] {
  const { rel = "", href = "", as, media = "all", onload } = element.attribs;
  // A sheet that a script would switch on as it loads.
  const shownOn = { media: onload ? "all" : media };
  if (element.name === "style") {
    // Inside <svg>, a browser reads tags in a <style>.
    const css = rewriteCss(textContent(element), relay).replace(/<(?=[a-z/!?])/gi, "\\3c ");
    return [adopt(new Element("style", shownOn), [new Text(css)])];
  }
  const isSheet = (/\bstylesheet\b/i.test(rel) && !/\balternate\b/i.test(rel)) || (as === "style" && onload);
  const relayed = isSheet && relay(href, "style");
  return relayed ? [new Element("link", { rel: "stylesheet", href: relayed, ...shownOn })] : [];
}

function adopt(parent: Element, children: ChildNode[]): Element {
  parent.children = children;
  for (const child of children) child.parent = parent;
  return parent;
}
