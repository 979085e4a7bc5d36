import { useEffect, useId } from "react";
import type { AroundNavHandler } from "wouter";
import { ask } from "./question.tsx";

const unsaved = new Set<string>();

/**
 * While a form holds work that is not saved, leaving the screen or reloading asks first. Call the result once it is
 * saved, to move on at once.
 */
export function useUnsaved(isUnsaved: boolean): () => void {
  const id = useId();
  useEffect(() => {
    if (isUnsaved) unsaved.add(id);
    return () => void unsaved.delete(id);
  }, [id, isUnsaved]);
  return () => void unsaved.delete(id);
}

/** Goes on at once if nothing is unsaved, and otherwise if the person agrees to lose it. */
export function leave(go: () => void): void {
  if (unsaved.size === 0) go();
  else
    ask({
      title: "Leave without saving?",
      message: "What you have entered here is not saved, and will be lost.",
      yes: "Leave",
      no: "Stay",
    }).then((isYes) => isYes && go());
}

/** For the router. A screen that only rewrites its own query is not being left. */
export const aroundNav: AroundNavHandler = (navigate, to, options) => {
  const isStaying = options?.replace && new URL(to, location.href).pathname === location.pathname;
  if (isStaying) navigate(to, options);
  else leave(() => navigate(to, options));
};

/** Guards reloading, closing and the browser's Back. Call it before the router starts, so that it hears first. */
export function guardUnsavedWork(): void {
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
  let here = location.href;
  const noteMove = (): void => {
    here = location.href;
  };
  // The router announces its own moves.
  for (const move of ["pushState", "replaceState"]) addEventListener(move, noteMove);
  addEventListener("popstate", (event) => {
    if (unsaved.size === 0) return noteMove();
    event.stopImmediatePropagation();
    History.prototype.pushState.call(history, null, "", here);
    leave(() => {
      unsaved.clear();
      history.back();
    });
  });
}
