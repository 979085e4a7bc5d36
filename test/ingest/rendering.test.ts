import { readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { fetchPage } from "../../server/app/teach/fetch-page.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { cards, listPage, shops } from "../support/northby.ts";
import { CLOSELY, PATIENTLY, serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const ALL = shops(30);

/** A list that gets its first ten cards by script. `more()` adds the next ten, and `next()` shows them instead. */
function shell(below, script = "") {
  return `${listPage([]).replace("<footer>", `${below}<footer>`)}<script>
    let page = 0, list = document.getElementById("list"), urlOf = (number) => "/cards/" + number;
    let get = async () => { const reply = await fetch(urlOf(++page)); return reply.ok ? reply.text() : ""; };
    let draw = (html) => list.insertAdjacentHTML("beforeend", html);
    const more = async () => draw(await get());
    const next = async () => { if (page < 3) list.innerHTML = await get(); };
    ${script}; more();</script>`;
}

const answerWith =
  (html, others = () => undefined) =>
  (request) => {
    const number = Number(/^\/cards\/(\d+)/.exec(request.path)?.[1]);
    return (
      others(request) ??
      (request.path === "/1" ? html : number ? cards(ALL.slice(number * 10 - 10, number * 10)) : undefined)
    );
  };

async function crawl(answer) {
  const site = await service.site(answer);
  const source = await service.source(site, { render: true });
  return { site, source, report: (await source.crawl()).report };
}

const BUTTON = '<button onclick="more()">Load more</button>';
const VIRTUAL = `<style>li { height: 150px } #list { box-sizing: border-box; height: 4500px }</style>`;
const drawWindow = (delayMs) => `const rows = ${JSON.stringify(ALL.map((shop) => cards([shop])))}; let timer;
  const show = () => { const first = Math.floor(scrollY / 150); list.style.paddingTop = first * 150 + "px"; list.innerHTML = rows.slice(first, first + 6).join(""); };
  draw = show; onscroll = () => { clearTimeout(timer); timer = setTimeout(show, ${delayMs}); }`;

describe.skipIf(!hasBrowser)("a list that scripts build", () => {
  test.each([
    ["draws a few cards at a time, once scrolling pauses", shell(VIRTUAL, drawWindow(100))],
    [
      "has its loader above a tall footer",
      shell(
        '<style>li { height: 200px } footer { height: 1500px }</style><p id="loader">…</p>',
        "new IntersectionObserver(([seen]) => seen.isIntersecting && more()).observe(loader)",
      ),
    ],
    [
      "scrolls in a box",
      shell(
        "<style>#list { height: 300px; overflow: auto }</style>",
        "list.onscroll = () => list.scrollTop > list.scrollHeight - 320 && page < 3 && more()",
      ),
    ],
    [
      "has a div that counts down, above other news",
      shell(
        '<div id="go">Load more (20 remaining)</div><div id="news"></div><button onclick="news.append(1)">See more news</button>',
        'go.addEventListener("click", () => more().then(() => page < 3 ? go.textContent = "Load more (10 remaining)" : go.remove()))',
      ),
    ],
    [
      "has a control in an unknown language",
      shell(
        '<button onclick="fetch(`/order`, {method: `POST`})">Tilaa</button><button onclick="more()">Näytä lisää</button>',
      ),
    ],
    ["replaces its rows", shell('<a href="#" onclick="next(); return false">Next</a>')],
    [
      "has only page numbers",
      shell(
        '<p class="pager"><button>1</button><button onclick="next()">2</button><button onclick="next()">3</button></p>',
      ),
    ],
    [
      "draws rows long after their reply",
      shell(BUTTON, "const now = draw; draw = (html) => setTimeout(now, 1500, html)"),
    ],
    [
      "is in a shadow root",
      shell(
        '<div id="host"></div>',
        `host.attachShadow({ mode: "open" }).append(list); host.shadowRoot.append(Object.assign(document.createElement("button"), { textContent: "Load 10 more", onclick: more }))`,
      ),
    ],
    [
      "is in a frame",
      '<h1>Town</h1><iframe src="/inner"></iframe>',
      ({ path }) => (path === "/inner" ? shell(BUTTON) : undefined),
    ],
    [
      "needs its page's cookie, beside a tracker that is down",
      {
        body: shell(BUTTON, 'onclick = () => fetch("/analytics/collect?page=1")'),
        headers: { "set-cookie": "visit=7; HttpOnly" },
      },
      ({ path, headers }) => (path.startsWith("/cards") && headers.cookie !== "visit=7" ? { status: 403 } : undefined),
    ],
  ])("and that %s is read whole", async (_, html, others) => {
    const { site, source, report } = await crawl(answerWith(html, others));
    const { report: replayed } = await source.crawl("replay");
    expect([report.gaps, report.figures.records, replayed.figures.records]).toEqual([undefined, 30, 30]);
    expect(site.paths()).not.toContain("/order");
  });

  test.each([404, 500])(
    "is incomplete, in a replay too, when its last batch answers %i from another host",
    async (status) => {
      const other = await service.site(({ path }) => (path === "/robots.txt" ? undefined : { status }));
      const script = `urlOf = (number) => (number < 3 ? "" : "${other.url}") + "/cards/" + number`;
      const { source, report } = await crawl(answerWith(shell(BUTTON, script)));
      const expected = {
        complete: false,
        figures: { records: 20 },
        gaps: [expect.stringContaining(`answered ${status}`)],
      };
      expect([report, (await source.crawl("replay")).report]).toMatchObject([expected, expected]);
    },
  );

  test("is taught on its first batch, or its first two", async () => {
    const site = await service.site(answerWith(shell(BUTTON)));
    const fetching = [0, 1].map((steps) =>
      fetchPage(service.context, { url: `${site.url}/1` }, { render: true, steps }),
    );
    expect((await Promise.all(fetching)).map(({ bytes }) => String(bytes).match(/<h3>/g).length)).toEqual([10, 20]);
  });

  test("has its browser closed when the run is cancelled, and leaves no file", async () => {
    const site = await service.site(
      answerWith(shell(BUTTON), ({ path }) => (path === "/cards/2" ? new Promise(() => {}) : undefined)),
    );
    const source = await service.source(site, { render: true });
    const scratch = folderWith();
    vi.stubEnv("TMPDIR", scratch);
    onTestFinished(vi.unstubAllEnvs);
    const { id } = await source.start();
    await expect.poll(site.paths, CLOSELY).toContain("/cards/2");
    expect(readdirSync(scratch)).not.toEqual([]);
    await service.api.post(`/api/runs/${id}/cancel`);
    await expect.poll(() => readdirSync(scratch), { ...PATIENTLY, timeout: 20_000 }).toEqual([]);
  });
});
