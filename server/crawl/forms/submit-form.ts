import { randomUUID } from "node:crypto";
import "@exodus/bytes/encoding.js";
import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import type { Element } from "domhandler";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { Page } from "../../page/page.ts";
import type { HttpRequest } from "../http-client.ts";
import { linkResolver } from "../links.ts";
import { type Form, isSubmit, postbackOf, typeOf } from "./read-form.ts";

/** The URL Standard's set for `application/x-www-form-urlencoded`. */
const ESCAPED = " !\"#$%&'()+,/:;<=>?@[\\]^`{|}~";

type Pair = [name: string, value: string];

export interface Submission {
  form: Form;
  button?: Element;
  /** By field name, in place of what the page has. */
  values?: Map<string, string[]>;
}

/** The request that a browser would make. `encoding` is the page's. */
export function submitForm(page: Page, submission: Submission, encoding: string): HttpRequest {
  const { form, button } = submission;
  const setting = (name: string): string => button?.attribs[`form${name}`] ?? form.tag.attribs[name] ?? "";
  const action = /^\s*(#|$)/.test(setting("action")) ? page.url : linkResolver(page)(setting("action"));
  if (!action) throw new FetchError(`The form on ${page.url} is sent by a script, and has no address of its own.`);
  const [url, from, pairs] = [new URL(action), new URL(page.url), pairsOf(submission)];
  const encode = (text: string): string =>
    percentEncodeAfterEncoding(/^utf-16/i.test(encoding) ? "utf-8" : encoding, text, ESCAPED, true);
  const query = pairs.map((pair) => pair.map(encode).join("=")).join("&");
  // Checks against forged requests look at both.
  const referer = url.origin === from.origin ? page.url : `${from.origin}/`;
  if (setting("method").toLowerCase() !== "post") {
    url.search = query;
    return { url: url.href, headers: { referer } };
  }
  const { body, type } = /^multipart/i.test(setting("enctype"))
    ? inParts(pairs)
    : { body: query, type: "application/x-www-form-urlencoded" };
  return { url: url.href, body, headers: { "content-type": type, referer, origin: from.origin } };
}

function pairsOf({ form, button, values }: Submission): Pair[] {
  const sent = new Map(form.fields.map((field) => [field.name, values?.get(field.name) ?? field.values]));
  // Frameworks pair a tick box with a hidden field of its name, so that an empty box is heard too.
  const boxes = new Set(form.fields.filter(({ options }) => options.length).map(({ name }) => name));
  for (const control of form.controls) {
    const { name = "", value = "" } = control.attribs;
    if (typeOf(control) === "hidden" && boxes.has(name) && !sent.get(name)?.length) sent.set(name, [value]);
  }
  const postback = button && postbackOf(button);
  // A submit button's own script only validates the form, unless it posts back in the button's place.
  const isPressed = button && isSubmit(button) && !/__doPostBack/.test(button.attribs.onclick ?? "");
  if (isPressed) {
    const { name, value = "" } = button.attribs;
    if (typeOf(button) === "image") for (const axis of "xy") sent.set(name ? `${name}.${axis}` : axis, ["1"]);
    else if (name) sent.set(name, [value]);
  } else if (postback) sent.set("__EVENTTARGET", [postback.target]).set("__EVENTARGUMENT", [postback.argument]);
  return [...sent].flatMap(([name, all]) => all.map((value): Pair => [name, value.replace(/\r?\n/g, "\r\n")]));
}

function inParts(pairs: Pair[]): { body: string; type: string } {
  const boundary = randomUUID();
  const parts = pairs.map(
    ([name, value]) =>
      `--${boundary}\r\nContent-Disposition: form-data; name="${name.replace(/["\r\n]/g, encodeURIComponent)}"\r\n\r\n${value}\r\n`,
  );
  return { body: `${parts.join("")}--${boundary}--\r\n`, type: `multipart/form-data; boundary=${boundary}` };
}
