const BUTTONS = 'button, a[href], [role="button"], [role="menuitem"]';
/** Controls that are meant to be pressed again and again. Mark any other with `data-repeats`. */
const STEPPERS = "[data-repeats], .maplibregl-ctrl, .mantine-Pagination-root, .mantine-NumberInput-controls";

/** Whether the click or key press that is being repeated has already done its work. */
let hasActed = false;

/**
 * Makes a double click, or a key that is held down, act once. By the second click the first may have finished and put
 * another item's button under the pointer, so it is the gesture that is guarded and not the button.
 */
export function actOncePerGesture(): void {
  addEventListener(
    "click",
    (event) => {
      // A click that a key or a label caused belongs to that gesture.
      if (event.detail === 0) return;
      if (event.detail === 1) hasActed = isButton(event.target);
      else if (hasActed || isButton(event.target)) ignore(event);
    },
    { capture: true },
  );
  addEventListener(
    "keydown",
    (event) => {
      if (!event.repeat) hasActed = event.key === "Enter" && !isIn(event.target, `textarea, ${STEPPERS}`);
      else if (hasActed) ignore(event);
    },
    { capture: true },
  );
}

/** Whatever began this change, be it a switch or a shortcut, is not to be repeated either. */
export function noteChange(): void {
  hasActed = true;
}

function isButton(target: EventTarget | null): boolean {
  return isIn(target, BUTTONS) && !isIn(target, STEPPERS);
}

function isIn(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
