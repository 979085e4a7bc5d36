const FOCUSABLE = "a[href], button:enabled, input:enabled, select:enabled, textarea:enabled";

/**
 * When a dialog or a menu goes, puts the focus back where it was before. Mantine does that only for a dialog that stays
 * mounted while it is closed, and whose opener is not a menu's item. A keyboard would otherwise start again from the top.
 */
export function returnFocusFromDialogs(): void {
  /** The screen, and each dialog or menu over it. `path` is what last had the focus there, and then its ancestors. */
  let levels: { level: Element; path: HTMLElement[] }[] = [];
  document.addEventListener("focusin", (event) => {
    const path = event.composedPath().filter((node) => node instanceof HTMLElement);
    const level = path[0]?.closest('[role="dialog"], [role="menu"]') ?? document.body;
    levels = [...levels.filter((other) => other.level !== level), { level, path }];
  });
  new MutationObserver(() => {
    if (levels.at(-1)?.level.isConnected !== false) return;
    levels = levels.filter(({ level }) => level.isConnected);
    if (document.activeElement === document.body) nearestControl(levels.at(-1)?.path)?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}

/** The opener may have gone too, as a removed row's button has. */
function nearestControl(path: HTMLElement[] = []): HTMLElement | undefined {
  return path
    .filter((element) => element.isConnected)
    .map((element) => (element.matches(FOCUSABLE) ? element : element.querySelector<HTMLElement>(FOCUSABLE)))
    .find((control) => control !== null);
}
