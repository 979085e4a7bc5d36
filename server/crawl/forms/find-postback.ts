import type { Element } from "domhandler";
import { isHidden } from "../../page/asides.ts";
import { ancestorsOf } from "../../page/dom.ts";
import type { Page } from "../../page/page.ts";
import { selectOn } from "../../page/query.ts";
import { type Control, controlsOn, isInPager, isUsable } from "../next-link.ts";
import { NEXT_LABEL } from "../paging-words.ts";
import { type Form, formsOn, postbackOf } from "./read-form.ts";
import type { Submission } from "./submit-form.ts";

// Sending a form may do more than turn a page, so nothing is pressed that belongs to a row or to a form's steps.
const NOT_PAGING = /(Select|Edit|Delete|Update|Sort)\$|wizard|(step|start)_?next|next_?(step|month|year|week|day)/i;
const TEXT_LOOKED_BACK = 20;

interface Button extends Control {
  form: Form;
  /** What it posts back, as `Page$2`. */
  argument: string;
  /** Its id, name, classes and postback. */
  names: string;
  /** The page's text just before it. */
  before: string;
}

type Clue = (button: Button, ordinal: number) => boolean;

/** The surest first. A pager shows its own page's number just before the next, or before the "…" that leads there. */
const CLUES: Clue[] = [
  ({ argument }, ordinal) => argument === `Page$${ordinal + 1}` || argument === "Page$Next",
  (button) => button.words.some((label) => NEXT_LABEL.test(label)) && isOfList(button),
  (button) => /next(?![a-z])|nextpage|nextbutton/i.test(button.names) && !button.words[0] && isOfList(button),
  (button, ordinal) =>
    captionIs(button, new RegExp(`^${ordinal + 1}$`)) && (inPager(button) || follows(button, ordinal)),
  (button) => captionIs(button, /^[›>→❯▶]$/) && inPager(button),
  (button, ordinal) =>
    captionIs(button, /^(\.\.\.|…)$/) && !button.argument.startsWith("Page$") && follows(button, ordinal),
  (button) => captionIs(button, /^(»|>>)$/) && inPager(button) && !/last/i.test(`${button.names} ${button.labels}`),
];

/** The control that posts a form back for the page after this one, which is number `ordinal`. `chosen` is a selector. */
export function findPostback(page: Page, ordinal: number, chosen?: string): Submission | undefined {
  if (page.kind !== "html" || !/<form\b/i.test(page.source)) return undefined;
  const owners = new Map(
    formsOn(page).flatMap((form) =>
      form.buttons.filter((tag) => saysWhichPage(form, tag)).map((tag) => [tag, form] as const),
    ),
  );
  if (!owners.size) return undefined;
  const isLive = (tag: Element): boolean =>
    owners.has(tag) && isUsable(tag) && ![tag, ...ancestorsOf(tag)].some(isHidden);
  if (chosen) {
    const button = selectOn(page, chosen)
      .closest("a, button, input")
      .toArray()
      .find((tag) => isLive(tag as Element));
    return button && { form: owners.get(button as Element) as Form, button: button as Element };
  }
  const buttons = controlsOn(page, [...owners.keys()].filter(isLive)).flatMap((control): Button[] => {
    const { id, name, class: classes } = control.tag.attribs;
    const { target, argument = "" } = postbackOf(control.tag) ?? {};
    const names = [id, name, classes, target, argument].join(" ");
    const at = page.visible.spans.get(control.tag)?.start ?? 0;
    const before = page.visible.text.slice(Math.max(at - TEXT_LOOKED_BACK, 0), at);
    return NOT_PAGING.test(names)
      ? []
      : [{ ...control, form: owners.get(control.tag) as Form, argument, names, before }];
  });
  for (const clue of CLUES) {
    const found = buttons.find((button) => clue(button, ordinal));
    if (found) return { form: found.form, button: found.tag };
  }
  return undefined;
}

/** A button that would send nothing of its own is there for a script. */
function saysWhichPage({ fields }: Form, button: Element): boolean {
  const { name, formaction } = button.attribs;
  return Boolean(name || formaction || postbackOf(button)) || fields.some(({ kind }) => kind === "hidden");
}

function captionIs({ labels, tag }: Button, pattern: RegExp): boolean {
  return pattern.test(labels[0] || tag.attribs.value?.trim() || "");
}

function follows({ before }: Button, ordinal: number): boolean {
  return new RegExp(`${ordinal}[\\s|\\]]*$`).test(before);
}

function inPager({ tag, names }: Button): boolean {
  return isInPager(tag) || /pag(e|ing)|next/i.test(names);
}

/** A lone "Next" may send a questionnaire, unless its form is a whole ASP.NET page or has nothing to fill in. */
function isOfList({ tag, form, names, labels }: Button): boolean {
  const isWholePage = form.fields.some(({ name }) => name === "__VIEWSTATE");
  const isBare = form.fields.length > 0 && form.fields.every(({ kind }) => kind === "hidden");
  return isInPager(tag) || /pag(e|ing)/i.test(`${names} ${labels}`) || isWholePage || isBare;
}
