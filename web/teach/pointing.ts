import { clickedSpan, describePick } from "./describe-pick.ts";
import { light, POINTER, paint } from "./highlights.ts";
import { CONTROLS } from "./next-control.ts";
import { type PageText, type Piece, type Span, wholeOf } from "./page-text.ts";
import type { Picked } from "./pick.ts";

export interface Pointing {
  /** With `isMore`, it adds to the last value. */
  onPick(pick: Picked, isMore: boolean): void;
  /** Told of the text that the arrow keys have reached. */
  onReach(text: string): void;
}

const MAX_CLICK_PIXELS = 5;

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  PageDown: 15,
  PageUp: -15,
};

/** Lets the mouse and the keys pick text from the copy of a page, and do nothing else there. */
export function listenToPointing(page: PageText, text: string, { onPick, onReach }: Pointing): () => void {
  const { document } = page;
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  const unpaint = paint(page, [{ ...POINTER, spans: [] }]);
  // A browser's own selection jumps about among words that are each set apart, as those of a PDF are.
  const isPicture = document.querySelector("section > [data-whole]") !== null;
  let current: Piece | undefined;
  let pressed: { word?: Piece; x: number; y: number } | undefined;

  function draggedTo({ clientX: x, clientY: y }: MouseEvent): Span | undefined {
    const hasMoved = pressed && Math.hypot(x - pressed.x, y - pressed.y) > MAX_CLICK_PIXELS;
    const [from, to] = [pressed?.word, hasMoved ? page.wordNear(x, y) : undefined];
    if (!from || !to) return undefined;
    const [start, end] = [Math.min(from.start, to.start), Math.max(from.end, to.end)];
    // A drag takes whole words, and nobody means the comma after the last.
    return { start, end: /[,;:]/.test(text.charAt(end - 1)) ? end - 1 : end };
  }

  function move(event: MouseEvent): void {
    point(event.buttons ? undefined : page.pieceAt(event.clientX, event.clientY));
    const dragged = event.buttons && draggedTo(event);
    if (dragged) light(page, POINTER.name, [dragged], 1);
  }

  function hold(event: MouseEvent): void {
    const { clientX: x, clientY: y } = event;
    if (event.shiftKey) event.preventDefault();
    pressed = isPicture ? { word: page.wordNear(x, y), x, y } : undefined;
  }

  function point(piece: Piece | undefined): void {
    if (piece !== current) light(page, POINTER.name, piece ? [clickedSpan(piece, text)] : [], 1);
    current = piece;
  }

  function take(piece: Piece, isMore: boolean, link?: Element | null): void {
    const pick = describePick(page, text, clickedSpan(piece, text), true);
    light(page, POINTER.name, []);
    onPick({ ...pick, link: pick.link ?? link?.getAttribute("data-link") ?? undefined }, isMore);
  }

  function release(event: MouseEvent): void {
    const { button, detail, clientX, clientY, shiftKey, target } = event;
    const dragged = draggedTo(event);
    pressed = undefined;
    if (dragged) light(page, POINTER.name, []);
    const selection = document.getSelection();
    const selected = selection && !selection.isCollapsed && trimmed(page.spanOf(selection.getRangeAt(0)), text);
    selection?.removeAllRanges();
    // The first click of two has been taken already.
    if (button !== 0 || detail > 1) return;
    const [piece, link] = [page.pieceAt(clientX, clientY), (target as Element).closest?.("[data-link]")];
    const control = link ?? (target as Element).closest?.(CONTROLS);
    const start = control ? page.offsetOf(control) : 0;
    if (dragged) onPick(describePick(page, text, dragged, false), shiftKey);
    else if (selected && selected.end - selected.start > 1) onPick(describePick(page, text, selected, false), false);
    else if (piece) take(piece, shiftKey, link);
    else if (control) onPick(describePick(page, text, { start, end: start }, true, control), false);
  }

  function press(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (event.key === "Enter" && current) take(current, event.shiftKey);
    if (!step) return;
    event.preventDefault();
    const shown = (piece: Piece): boolean => page.rectsOf(piece).length > 0;
    const inView = (piece: Piece): boolean => (page.rectsOf(piece)[0]?.top ?? -1) >= 0;
    const stops = page.pieces.filter((piece) => wholeOf(piece).start >= piece.start);
    const at = stops.findLastIndex(({ start }) => start <= (current?.start ?? 0));
    const from = current ? at + step : Math.max(stops.findIndex(inView), 0);
    const next = step > 0 ? stops.slice(from).find(shown) : stops.slice(0, Math.max(from + 1, 0)).findLast(shown);
    if (!next) return;
    point(next);
    reveal(page, next);
    onReach(text.slice(next.start, wholeOf(next).end));
  }

  document.addEventListener("mousemove", move, options);
  document.documentElement.addEventListener("mouseleave", () => point(undefined), { signal: stop.signal });
  document.addEventListener("mousedown", hold, options);
  document.addEventListener("mouseup", release, options);
  document.addEventListener("click", (event) => event.preventDefault(), options);
  document.addEventListener("keydown", press, options);
  return () => {
    stop.abort();
    unpaint();
  };
}

/** Scrolls the page, and not the screen around it, if the text is out of view. */
export function reveal(page: PageText, span: Span): void {
  const [view, rect] = [page.document.defaultView, page.rectsOf(span)[0]];
  if (!view || !rect || (rect.top >= 0 && rect.bottom <= view.innerHeight)) return;
  view.scrollBy({ top: rect.top - view.innerHeight / 3 });
  page.pieceHolding(span.start)?.node.parentElement?.scrollIntoView({ block: "nearest" });
}

/** With no script to close them, banners and dialogs that float would cover the page for good. */
export function settleFloating(document: Document): void {
  const floating = [...document.querySelectorAll<HTMLElement>("body *")].filter((element) =>
    /fixed|sticky/.test(getComputedStyle(element).position),
  );
  for (const { style, textContent } of floating) {
    if (textContent.trim()) style.setProperty("position", "static", "important");
    else style.setProperty("display", "none", "important");
  }
}

function trimmed(span: Span | undefined, text: string): Span | undefined {
  const taken = span ? text.slice(span.start, span.end) : "";
  const start = (span?.start ?? 0) + taken.length - taken.trimStart().length;
  return span && { start, end: start + taken.trim().length };
}
