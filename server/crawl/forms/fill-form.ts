import type { Element } from "domhandler";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { Answers } from "../../model/source/search-form.ts";
import type { Page } from "../../page/page.ts";
import { saysOutage } from "../completeness/empty-page.ts";
import { captionOf, type Field, type Form, formsOn, labellerOn, postbackOf } from "./read-form.ts";
import type { Submission } from "./submit-form.ts";

const MAX_NAMED = 15;

/** Finds the page's form that has these fields, and fills it in. It throws rather than send some other search. */
export function fillForm(page: Page, answers: Answers, buttonName?: string): Submission {
  const [forms, names] = [formsOn(page), Object.keys(answers)];
  const fitting = forms.filter(
    (form) =>
      names.every((name) => form.fields.some((field) => field.name === name)) &&
      (!buttonName || buttonCalled(form, buttonName)),
  );
  const form = fitting.find(({ refusal }) => !refusal);
  if (!form) throw whyNoForm(page, forms, fitting, [...names, ...(buttonName ? [buttonName] : [])]);
  if (!names.length && !buttonName && fitting.length > 1)
    throw new FetchError(`${page.url} has several forms. Name a field or the button of the one to send.`);
  const answered = form.fields.filter(({ name }) => Object.hasOwn(answers, name));
  const labelOf = labellerOn(page);
  return {
    form,
    button: buttonName ? buttonCalled(form, buttonName) : buttonAfter(form, answered.at(-1)),
    values: new Map(answered.map((field) => [field.name, valuesFor(page, field, answers[field.name] ?? "", labelOf)])),
  };
}

/** Its name, unless another button has that too. */
export function idOfButton(form: Form, button: Element): string {
  const name = nameOf(button);
  return name && form.buttons.every((other) => other === button || nameOf(other) !== name) ? name : captionOf(button);
}

function nameOf(button: Element): string | undefined {
  return button.attribs.name ?? postbackOf(button)?.target;
}

function buttonCalled({ buttons }: Form, name: string): Element | undefined {
  return buttons.find((one) => nameOf(one) === name) ?? buttons.find((one) => isAlike(captionOf(one), name));
}

/** One form may hold a whole page, with the site's own search box above the list's. */
function buttonAfter({ controls, buttons }: Form, field?: Field): Element | undefined {
  const later = new Set(field ? controls.slice(controls.indexOf(field.tag)) : controls);
  const sending = buttons.filter((button) => !/^(clear|reset|cancel)\b/i.test(captionOf(button)));
  return sending.find((button) => later.has(button)) ?? sending[0];
}

/** A choice may be given by its value or by its words. */
function valuesFor(
  page: Page,
  { name, options, kind }: Field,
  answer: Answers[string],
  labelOf: (tag: Element) => string | undefined,
): string[] {
  if (kind === "text" || kind === "hidden") return [answer].flat().map(String);
  if (typeof answer === "boolean" && kind === "any of") return answer ? options.map(({ value }) => value) : [];
  return [answer].flat().map((given) => {
    const wanted = String(given);
    const option =
      options.find(({ value }) => value === wanted) ??
      options.find(({ value, tag }) => isAlike(labelOf(tag) ?? "", wanted) || isAlike(value, wanted));
    if (option) return option.value;
    const offered = listed(options.map(({ tag, value }) => labelOf(tag) || value));
    throw new FetchError(`The form on ${page.url} does not offer "${wanted}" for ${name}. It offers: ${offered}.`);
  });
}

function whyNoForm(page: Page, forms: Form[], fitting: Form[], wanted: string[]): FetchError {
  const refusal = fitting[0]?.refusal ?? (forms.every((form) => form.refusal) ? forms[0]?.refusal : undefined);
  if (refusal)
    return new FetchError(`The form on ${page.url} is not sent. ${refusal} Ask the site's owner for access.`);
  if (saysOutage(page)) return new FetchError(`${page.url} says that the site is out of order.`, { passing: true });
  const present = forms.flatMap(({ fields }) => fields.filter(({ kind }) => kind !== "hidden").map(({ name }) => name));
  const has = present.length ? ` Its fields are: ${listed(present)}.` : "";
  const lacks = wanted.length ? ` with ${listed(wanted)}` : "";
  return new FetchError(`${page.url} has no form${lacks}.${has} If the site has changed, fill in its form again.`);
}

function listed(names: string[]): string {
  const more = names.length > MAX_NAMED ? `, and ${names.length - MAX_NAMED} more` : "";
  return names.slice(0, MAX_NAMED).join(", ") + more;
}

function isAlike(one: string, other: string): boolean {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}
