import { randomUUID } from "node:crypto";
import { cards, escapeHtml } from "./northby.ts";

export const ROWS_A_PAGE = 3;
const NUMBERS_SHOWN = 3;

const link = (target, argument, label) =>
  `<a href="javascript:__doPostBack(&#39;${target}&#39;,&#39;${argument}&#39;)">${label}</a>`;

/** Each gives its markup for a page, and the page that each of its controls leads to, by what the control posts. */
export const PAGERS = {
  Page$Next: (at, pages) => (at < pages ? [[link("grid", "Page$Next", "&gt;"), "grid Page$Next", at + 1]] : []),
  "Page$N and …": numbered((to, label) => [link("grid", `Page$${to}`, label), `grid Page$${to}`]),
  "a DataGrid's numbers and …": numbered((_, label, n) => [link(`g$ctl9$ctl0${n}`, "", label), `g$ctl9$ctl0${n} `]),
  "a Next button": (at, pages) => [
    [`<input type="submit" name="c$btnNext" value="Next" ${at < pages ? "" : "disabled"}>`, "c$btnNext", at + 1],
  ],
  "a picture button": (at, pages) =>
    at < pages ? [['<input type="image" name="pager$ctl02" alt="Next page">', "pager$ctl02.x", at + 1]] : [],
  "a link that relies on the session": (at, pages) => (at < pages ? [[`<a href="?turn=${at + 1}">Next</a>`]] : []),
};

function numbered(control) {
  return (at, pages) => {
    const first = at - ((at - 1) % NUMBERS_SHOWN);
    const numbers = Array.from({ length: NUMBERS_SHOWN + 2 }, (_, n) => first - 1 + n);
    return numbers.flatMap((to, n) => {
      if (to < 1 || to > pages) return [];
      return [to === at ? [`<span>${to}</span>`] : [...control(to, n % (NUMBERS_SHOWN + 1) ? to : "…", n), to]];
    });
  };
}

/**
 * An ASP.NET page that is as strict as they come. It keeps the search in its session, takes each view state once and
 * only from the session that got it, and takes only the events that the page offered. With no `byZip` it shows `all`.
 */
export function searchSite({ byZip, all, pager = PAGERS.Page$Next, counts = false, falter = () => undefined }) {
  const sessions = new Map();
  function answer({ url, method, headers, body }) {
    if (url.pathname !== "/find.aspx") return undefined;
    const known = /sid=([\w-]+)/.exec(headers.cookie ?? "")?.[1];
    const id = sessions.has(known) ? known : randomUUID();
    const session = sessions.get(id) ?? {};
    sessions.set(id, session);
    const sent = new URLSearchParams(body);
    let at = Number(url.searchParams.get("turn") ?? 1);
    if (method === "POST") {
      if (!session.state || sent.get("__VIEWSTATE") !== session.state) return { status: 500 };
      if (sent.has("c$go")) Object.assign(session, { zip: sent.get("c$zip"), kind: sent.get("c$kind") });
      else {
        const event = `${sent.get("__EVENTTARGET")} ${sent.get("__EVENTARGUMENT")}`;
        at = session.offered.find(([, posts]) => posts === event || sent.has(posts))?.[2];
        if (!at) return { status: 500 };
      }
    }
    const rows =
      all ?? (session.zip === undefined ? undefined : session.kind === "ph" ? (byZip[session.zip] ?? []) : []);
    const fault = rows && falter({ zip: session.zip, at, sessions });
    if (fault) return fault;
    session.state = `${randomUUID()}+/=`;
    session.offered = rows?.length ? pager(at, Math.ceil(rows.length / ROWS_A_PAGE)) : [];
    const shown = rows?.slice((at - 1) * ROWS_A_PAGE, at * ROWS_A_PAGE);
    const results = shown?.length
      ? `${counts ? `<p>${counts === true ? rows.length : counts} results</p>` : ""}<ul id="list">${cards(shown)}</ul>`
      : "<p>No records found.</p>";
    return {
      headers: { "set-cookie": `sid=${id}` },
      body: `<html><title>Licence lookup</title><body><form method="post" action="./find.aspx">
        <input type="hidden" name="__EVENTTARGET"><input type="hidden" name="__EVENTARGUMENT">
        <input type="hidden" name="__VIEWSTATE" value="${session.state}">
        <header><input name="top$q" placeholder="Search this site"> <input type="submit" name="top$go" value="Go"></header>
        <h1>Licence lookup</h1><table>
        <tr><td>Kind of licence:</td><td><select name="c$kind"><option value="">Any</option><option value="ph">Pharmacy</option></select></td></tr>
        <tr><td><label for="zip">ZIP code</label></td><td><input id="zip" name="c$zip" value="${escapeHtml(session.zip ?? "")}"></td></tr></table>
        <input type="submit" name="c$clear" value="Clear"> <input type="submit" name="c$go" value="Find">
        ${rows ? results : ""}<div>${session.offered.map(([html]) => html).join(" ")}</div></form></body></html>`,
    };
  }
  return answer;
}
