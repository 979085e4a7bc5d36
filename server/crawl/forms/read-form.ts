import type { Element } from "domhandler";
import { textContent } from "domutils";
import { append, groupBy } from "../../lib/group-by.ts";
import { ancestorsOf } from "../../page/dom.ts";
import type { Page } from "../../page/page.ts";
import { $, selectOn } from "../../page/query.ts";
import { tidy } from "../../page/visible-text.ts";

const QUOTED = String.raw`\s*\\?["']([^"'\\]*)\\?["']\s*`;
const POSTBACK = new RegExp(String.raw`(?:__doPostBack|WebForm_PostBackOptions)\(${QUOTED},${QUOTED}`);
const NOT_A_FIELD = /^(submit|image|button|reset|file|password)$/;
const CHALLENGE = '.g-recaptcha, .h-captcha, .cf-turnstile, input[name*="captcha" i]';

export interface Form {
  tag: Element;
  /** Its inputs, lists, buttons and postback links, in the page's order. */
  controls: Element[];
  fields: Field[];
  buttons: Element[];
  refusal?: string;
}

/** The controls that share a name. */
export interface Field {
  name: string;
  tag: Element;
  kind: "hidden" | "text" | "one of" | "any of";
  options: { value: string; tag: Element }[];
  /** What a browser would send for it untouched. */
  values: string[];
}

export function formsOn(page: Page): Form[] {
  const tags = selectOn(page, "form").toArray();
  const owned = controlsByForm(selectOn(page, "form, input, select, textarea, button, a").toArray());
  return tags.map((tag) => {
    const controls = owned.get(tag) ?? [];
    const named = controls.filter((one) => one.attribs.name && one.name !== "a" && !NOT_A_FIELD.test(typeOf(one)));
    const fields = [...groupBy(named, ({ attribs }) => attribs.name ?? "")].map(([name, same]) =>
      fieldOf(name, same, (select) => $("option", select).toArray()),
    );
    const refusal = controls.some((one) => typeOf(one) === "password")
      ? "It asks for a password, and geoglean does not sign in to sites."
      : $(CHALLENGE, tag).length
        ? "It has a CAPTCHA, and geoglean does not work around a block."
        : undefined;
    return { tag, controls, fields, buttons: controls.filter((one) => isSubmit(one) || postbackOf(one)), refusal };
  });
}

/** What ASP.NET's script would put in the form when this is clicked. */
export function postbackOf({
  attribs: { href = "", onclick = "" },
}: Element): { target: string; argument: string } | undefined {
  const script = `${href.replace(/%2[0247]/g, decodeURIComponent)} ${onclick}`;
  const [, target, argument = ""] = POSTBACK.exec(script) ?? [];
  return target ? { target, argument } : undefined;
}

export function isSubmit(tag: Element): boolean {
  return /^(submit|image)$/.test(typeOf(tag));
}

export function typeOf({ name, attribs: { type } }: Element): string {
  if (name === "input") return type?.toLowerCase() ?? "text";
  return name === "button" ? (type?.toLowerCase() ?? "submit") : name;
}

/** The words on a button. */
export function captionOf(button: Element): string {
  const { value, alt, title, "aria-label": spoken } = button.attribs;
  return tidy(textContent(button)) || value?.trim() || alt || spoken || title || "Submit";
}

/** The words that go with an option, a tick box or a field. */
export function labellerOn(page: Page): (tag: Element) => string | undefined {
  const labels = new Map(
    selectOn(page, "label[for]")
      .toArray()
      .map((label) => [label.attribs.for, label]),
  );
  return (tag) => {
    if (tag.name === "option") return tidy(textContent(tag));
    const label = labels.get(tag.attribs.id) ?? ancestorsOf(tag).find(({ name }) => name === "label");
    const words = label?.children.filter((node) => !("name" in node && /^(select|textarea)$/.test(node.name)));
    const { placeholder, title, "aria-label": spoken } = tag.attribs;
    return tidy(textContent(words ?? [])) || spoken || title || placeholder;
  };
}

function controlsByForm(tags: Element[]): Map<Element, Element[]> {
  const byId = new Map(tags.filter(({ name }) => name === "form").map((tag) => [tag.attribs.id, tag]));
  const owned = new Map<Element, Element[]>();
  // Old pages open a form in one cell of a table and close it in another. It runs on to its button.
  let unclosed: Element | undefined;
  for (const tag of tags) {
    if (tag.name === "form") unclosed = ancestorsOf(tag).some(({ name }) => name === "table") ? tag : undefined;
    if (tag.name === "form" || (tag.name === "a" && !postbackOf(tag)) || "disabled" in tag.attribs) continue;
    const around = ancestorsOf(tag).find(({ name }) => name === "form");
    const form = tag.attribs.form ? byId.get(tag.attribs.form) : (around ?? unclosed);
    if (form) append(owned, form, tag);
    if (isSubmit(tag)) unclosed = undefined;
  }
  return owned;
}

function fieldOf(name: string, tags: Element[], optionsIn: (select: Element) => Element[]): Field {
  const textOf = (tag: Element): string => (tag.name === "textarea" ? textContent(tag) : (tag.attribs.value ?? ""));
  const tag = tags.find((one) => typeOf(one) !== "hidden") ?? (tags[0] as Element);
  const type = typeOf(tag);
  if (type === "select") {
    const options = optionsIn(tag)
      .filter((option) => !("disabled" in option.attribs) || "selected" in option.attribs)
      .map((option) => ({ tag: option, value: option.attribs.value ?? tidy(textContent(option)) }));
    const selected = options.filter((option) => "selected" in option.tag.attribs);
    const isMany = "multiple" in tag.attribs;
    const chosen = isMany ? selected : selected.length ? selected.slice(-1) : options.slice(0, 1);
    return { name, tag, kind: isMany ? "any of" : "one of", options, values: chosen.map(({ value }) => value) };
  }
  if (type !== "checkbox" && type !== "radio")
    return { name, tag, kind: type === "hidden" ? type : "text", options: [], values: tags.map(textOf) };
  const options = tags
    .filter((one) => typeOf(one) === type)
    .map((one) => ({ tag: one, value: one.attribs.value ?? "on" }));
  const values = options.filter((option) => "checked" in option.tag.attribs).map(({ value }) => value);
  return { name, tag, kind: type === "radio" ? "one of" : "any of", options, values };
}
