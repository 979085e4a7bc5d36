import type { Agent, Control } from "../agent.ts";

/** Runs in the browser before the page's own scripts, as text, so it can use nothing from outside itself. */
export function installAgent(): void {
  const [MAX_TIMER_MS, MAX_TIMER_DEPTH] = [5000, 3];
  const [STEP_PX, FOOTER_PX] = [200, 4000];
  // Some lists redraw only when scrolling pauses. One that has ignored this many pauses does not.
  const [PAUSE_MS, MAX_IDLE_PAUSES] = [200, 10];
  const [setTimer, clearTimer] = [window.setTimeout.bind(window), window.clearTimeout.bind(window)];
  const timers = new Set<number | undefined>();
  const listening = new WeakSet<EventTarget>();
  const passes = new Map<Element, { height: number; isDone: boolean }>();
  const observer = new MutationObserver(() => agent.changes++);
  let [timerDepth, idlePauses] = [0, 0];
  let offered: HTMLElement[] = [];

  const watch = (root: Node): void => observer.observe(root, { childList: true, characterData: true, subtree: true });
  const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimer(resolve, ms));
  const nextFrame = (): Promise<unknown> => Promise.race([new Promise(requestAnimationFrame), sleep(50)]);
  const namesOf = (element?: Element | null): string =>
    element ? `${element.localName} ${element.getAttribute("class") ?? ""} ${element.id}` : "";

  // A timer that sets itself again is a clock, and is not waited for.
  function trackTimer(handler: TimerHandler, ms = 0, ...values: unknown[]): number {
    if (typeof handler !== "function") return setTimer(handler, ms);
    const depth = timerDepth + 1;
    const id = setTimer(() => {
      timers.delete(id);
      timerDepth = depth;
      setTimer(() => {
        timerDepth = 0;
      });
      handler.apply(window, values);
    }, ms);
    if (ms <= MAX_TIMER_MS && depth <= MAX_TIMER_DEPTH) timers.add(id);
    return id;
  }

  function elementsIn(root: ParentNode, found: Element[] = []): Element[] {
    for (const element of root.querySelectorAll("*")) {
      found.push(element);
      if (!element.shadowRoot) continue;
      watch(element.shadowRoot);
      elementsIn(element.shadowRoot, found);
    }
    return found;
  }

  function flattened(node: Node, into: Document): Node {
    const copy = into.importNode(node, false);
    // A frame's links will stand in a page that has another address.
    if (window !== top && node instanceof HTMLAnchorElement && node.href)
      (copy as Element).setAttribute("href", node.href);
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const children = slotted.length ? slotted : ((node as Element).shadowRoot ?? node).childNodes;
    for (const child of children) copy.appendChild(flattened(child, into));
    return copy;
  }

  /** The next box with more to show. One that has grown is gone over again, since its loader may lie above a footer. */
  function nextBox(boxes: Element[]): Element | undefined {
    return boxes.find((box) => {
      const pass = passes.get(box) ?? { height: box.scrollHeight, isDone: false };
      passes.set(box, pass);
      if (pass.isDone && box.scrollHeight > pass.height) {
        box.scrollTo({ top: Math.max(pass.height - FOOTER_PX, 0), behavior: "instant" });
        Object.assign(pass, { height: box.scrollHeight, isDone: false });
      }
      return !pass.isDone;
    });
  }

  function isPressable(element: Element): element is HTMLElement {
    const isWired =
      element.matches("a, button, [role=button], [onclick], input[type=button], input[type=submit]") ||
      listening.has(element) ||
      (element as HTMLElement).onclick ||
      /more|next|load/i.test(namesOf(element)) ||
      (!element.children.length && getComputedStyle(element).cursor === "pointer");
    const isOff = (): boolean => Boolean(element.closest(":disabled, [aria-disabled=true], .disabled"));
    return (
      element instanceof HTMLElement &&
      Boolean(isWired) &&
      element.checkVisibility({ visibilityProperty: true }) &&
      !isOff()
    );
  }

  const agent: Agent = {
    changes: 0,
    isWaiting: () => timers.size > 0,
    markup(): string {
      const isPlain = window === top && !elementsIn(document).some((element) => element.shadowRoot);
      if (isPlain) return document.documentElement.outerHTML;
      const root = window === top ? document.documentElement : document.body;
      const copy = root && (flattened(root, document.implementation.createHTMLDocument()) as Element);
      return window === top ? copy.outerHTML : (copy?.innerHTML ?? "");
    },
    async scrollOn(): Promise<boolean> {
      const scrolls = (box: Element): boolean =>
        box.scrollHeight > box.clientHeight + 1 &&
        box.clientHeight > 0 &&
        /auto|scroll/.test(getComputedStyle(box).overflowY);
      const boxes = [document.scrollingElement ?? document.documentElement, ...elementsIn(document).filter(scrolls)];
      const seen = agent.changes;
      for (let box = nextBox(boxes), steps = 1; box; box = nextBox(boxes), steps++) {
        const [from, isPausing] = [box.scrollTop, idlePauses < MAX_IDLE_PAUSES];
        const step = isPausing ? Math.min(STEP_PX, box.clientHeight / 2) : box.clientHeight;
        if (box !== boxes[0]) box.scrollIntoView({ block: "end", behavior: "instant" });
        box.scrollTo({ top: from + step, behavior: "instant" });
        if (box.scrollTop <= from) Object.assign(passes.get(box) ?? {}, { isDone: true });
        await nextFrame().then(nextFrame);
        if (isPausing && steps % 2 === 0 && agent.changes === seen) {
          await sleep(PAUSE_MS);
          idlePauses = agent.changes === seen ? idlePauses + 1 : 0;
        }
        if (agent.changes !== seen) return true;
      }
      return false;
    },
    rewind(): void {
      for (const box of passes.keys()) box.scrollTo({ top: 0, behavior: "instant" });
      passes.clear();
    },
    controls(lastRecordText): Control[] {
      const all = elementsIn(document);
      const textOf = (element: Element): string => (element.textContent ?? "").replace(/\s+/g, " ").trim();
      const lastRecord = all.findLastIndex(
        (element) =>
          element.children.length < 3 && element.localName !== "script" && textOf(element).includes(lastRecordText),
      );
      const wired = all.flatMap((element, index) =>
        isPressable(element) && textOf(element).length < 60 ? [{ element, index }] : [],
      );
      // Of a button and the box around it, the button is pressed, and the box hears of it.
      const inmost = wired.filter(
        ({ element }, at) => element.matches("a, button") || !element.contains(wired[at + 1]?.element ?? null),
      );
      const found = inmost.filter(({ element }) => !element.parentElement?.closest("a, button"));
      const firstAfter = found.findIndex(({ index }) => index > lastRecord);
      offered = found.map(({ element }) => element);
      return offered.map((element, id) => ({
        id,
        label:
          (/[\p{L}\p{N}]/u.test(textOf(element))
            ? ""
            : element.ariaLabel ||
              element.title ||
              element.getAttribute("value") ||
              element.querySelector("img")?.alt) || textOf(element),
        names: namesOf(element),
        around: `${namesOf(element.parentElement)} ${namesOf(element.parentElement?.parentElement)}`,
        leaves:
          element instanceof HTMLAnchorElement && /^(?!\s*(#|javascript:|$))/i.test(element.getAttribute("href") ?? ""),
        isAside: Boolean(element.closest("form, header, footer, aside, dialog")),
        distance: firstAfter < 0 || id < firstAfter ? -1 : id - firstAfter,
      }));
    },
    press: (id) => offered[id]?.click(),
  };

  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type: string, ...rest: [EventListener | null]): void {
    if (type === "click" && this) listening.add(this);
    listen.call(this, type, ...rest);
  };
  function untrackTimer(id?: number): void {
    timers.delete(id);
    clearTimer(id);
  }
  Object.assign(window, { geoglean: agent, setTimeout: trackTimer, clearTimeout: untrackTimer, open: () => null });
  watch(document);
}
