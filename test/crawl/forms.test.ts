import { join } from "node:path";
import { expect, test } from "vitest";
import { guardSecrets } from "../../server/app/sources/guards.ts";
import { parseSource, readSourceFile } from "../../server/app/sources/source-file.ts";
import { startSession, stepFrom, walkTo } from "../../server/crawl/forms/walk.ts";
import { searchForm } from "../../server/model/source/search-form.ts";
import { listedValues } from "../../web/teach/form/answers.ts";
import { folderWith } from "../support/folder.ts";
import { shops } from "../support/northby.ts";
import { searchSite } from "../support/search-site.ts";

const SITE = "http://site.test";
const fetched = (html, contentType = "text/html") => ({
  url: `${SITE}/find?old=1`,
  bytes: Buffer.from(html),
  headers: { contentType },
});
const sent = (html, form, type = undefined) =>
  stepFrom(fetched(html, type), 0, { search: {} }, { form: searchForm.parse(form) });

test.each([
  ['<input name="q"><input type="hidden" name="csrf" value="a+b=">', { q: "A & B" }, "q=A+%26+B&csrf=a%2Bb%3D"],
  ['<input name="q"><input name="off" disabled><textarea name="t">x</textarea>', { q: 7 }, "q=7&t=x"],
  [
    '<select name="s"><option>a<option value="2">Two</select><select name="t"><option>b</select>',
    { s: "two" },
    "s=2&t=b",
  ],
  ['<select name="s" multiple><option>a<option>b<option selected>c</select>', { s: ["a", "b"] }, "s=a&s=b"],
  [
    '<label><input type="radio" name="r" value="1" checked>On</label><label><input type="radio" name="r" value="0">Off</label>',
    { r: "Off" },
    "r=0",
  ],
  ['<input type="checkbox" name="c"><input type="checkbox" name="d" checked>', { c: true, d: false }, "c=on"],
  ['<input type="checkbox" name="c" value="1" checked><input type="hidden" name="c" value="0">', { c: false }, "c=0"],
  [
    '<button name="a">Go</button><input name="q"><button name="r">Reset</button><button name="b" value="1">Go</button>',
    { q: "x" },
    "q=x&b=1",
  ],
  [
    `<input name="q"><a href='javascript:WebForm_DoPostBackWithOptions(new WebForm_PostBackOptions("go", "", true))'>Find</a>`,
    { q: "x" },
    "q=x&__EVENTTARGET=go&__EVENTARGUMENT=",
  ],
])("%s with %j sends %s", (controls, fields, pairs) => {
  expect(sent(`<form><input name="site"></form><form method="POST">${controls}</form>`, { fields }).body).toBe(pairs);
  expect(sent(`<form action="/r?lost=1">${controls}</form>`, { fields }).url).toBe(`${SITE}/r?${pairs}`);
});

test("a form that is opened in one cell of a table owns the fields of the next", () => {
  const html =
    '<table><tr><td><form action="/r"></td><td><input name="q"><input type="submit"></form></td></tr></table><input name="other">';
  expect(sent(html, { fields: { q: "a" } }).url).toBe(`${SITE}/r?q=a`);
});

test("a form is sent in its page's encoding, and in parts if it asks for that", async () => {
  const fields = { q: "Café" };
  expect(sent('<form><input name="q"></form>', { fields }, "text/html; charset=iso-8859-1").url).toBe(
    `${SITE}/find?q=Caf%E9`,
  );
  const { body, headers } = sent('<form method="post" enctype="multipart/form-data"><input name="q"></form>', {
    fields,
  });
  expect([...(await new Response(body, { headers }).formData())]).toEqual([["q", "Café"]]);
});

test.each([
  ['<form><input name="q"><input type="password" name="p"></form>', "does not sign in"],
  ['<form><input name="user"><input type="password" name="p"></form>', "does not sign in"],
  ['<form><input name="q"><div class="g-recaptcha"></div></form>', "does not work around a block"],
  ['<form><input name="query"></form>', "has no form with q. Its fields are: query."],
  ['<form><select name="q"><option>b</select></form>', 'does not offer "a" for q. It offers: b.'],
  ['<form action="javascript:go()"><input name="q"></form>', "sent by a script"],
])("%s is refused", (html, why) => {
  expect(() => sent(html, { fields: { q: "a" } })).toThrow(why);
});

test.each([
  `<a href="javascript:__doPostBack('cal','V9000')" title="Go to the next month">&gt;</a>`,
  `<span>1</span> <a href="javascript:__doPostBack('grid','Select$0')">2</a>`,
  '<input type="submit" name="Wizard1$StepNextButton" value="Next">',
  '<input type="submit" class="rgPageNext" name="n" title="Next Page" onclick="return false;">',
  `<a href="javascript:__doPostBack('grid','Page$Last')">...</a>`,
])("%s is not pressed for a next page", (control) => {
  const html = `<form method="post"><input type="hidden" name="__VIEWSTATE">${control}</form>`;
  expect(stepFrom(fetched(html), 1, {}, { next: true })).toBeUndefined();
});

test("a process with no session comes to a page by way of those before it", async () => {
  const answer = searchSite({ byZip: { 1: shops(9) } });
  const settings = { next: true, form: { fields: { c$kind: "ph" } } };
  const walk = { start: { url: `${SITE}/find.aspx` }, search: { c$zip: "1" } };
  const walker = {
    async fetch({ url, body }, jar) {
      const headers = { cookie: await jar.getCookieString(url) };
      const reply = answer({ url: new URL(url), method: body ? "POST" : "GET", headers, body });
      await jar.setCookie(reply.headers["set-cookie"], url);
      return { ...fetched(reply.body), url };
    },
    step: (page, ordinal) => stepFrom(page, ordinal, walk, settings),
  };
  const pageAt = (ordinal) => walkTo({ ordinal, walk }, startSession(walk, settings), walker);
  expect(String((await pageAt(3)).bytes).match(/Shop \d+/g)).toEqual(["Shop 6", "Shop 7", "Shop 8"]);
  await expect(pageAt(4)).rejects.toThrow("page 3 of its list leads no further");
});

const source = (keys) => parseSource({ name: "a", start: SITE, ontology: "rental-ad", ...keys }, "The source").settings;

test("a source file's ZIP codes keep their zeros", () => {
  const yaml = `name: a\nstart: ${SITE}\nontology: rental-ad\nform:\n  each:\n    zip: [01234, 12345, "01234", ""]`;
  const { settings } = readSourceFile(join(folderWith({ "a.yaml": yaml }), "a.yaml"));
  expect(settings.form.each).toEqual({ zip: ["01234", "12345"] });
});

test.each([
  [{ form: {}, render: true }, 'Take out "render"'],
  [{ form: { each: { a: [1], b: [2] } } }, "must name one field"],
  [{ form: { each: { a: Array.from({ length: 1001 }, (_, n) => n) } } }, "at most 1000 values"],
  [{ form: { fields: { a: `\${GEOGLEAN_SECRET_A}` } } }, "a secret is not filled in"],
])("source %# is refused", (keys, why) => {
  expect(() => source(keys)).toThrow(why);
});

test("only an admin changes the form of a source that quotes a secret", () => {
  const [before, after] = ["a", "b"].map((q) =>
    source({ headers: { key: `\${GEOGLEAN_SECRET_A}` }, form: { fields: { q } } }),
  );
  expect(() => guardSecrets({ role: "editor" }, before, { ...before, delayMs: 1 })).not.toThrow();
  expect(() => guardSecrets({ role: "editor" }, before, after)).toThrow("Only an admin");
});

test.each([
  ["01001\n\n 01002 \n01001", ["01001", "01002"]],
  ["01001, 01002;01003", ["01001", "01002", "01003"]],
  ["01001 01002\t01003", ["01001", "01002", "01003"]],
  ["Salem, MA\nNew Salem, MA", ["Salem, MA", "New Salem, MA"]],
])("%j is typed for %j", (typed, values) => {
  expect(
    listedValues({ fields: [{ name: "z", kind: "text" }] }, { eachField: "z", eachValues: typed.split("\n") }),
  ).toEqual(values);
});
