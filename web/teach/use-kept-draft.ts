import { useWindowEvent } from "@mantine/hooks";
import { useState } from "react";
import { useUnsaved } from "../parts/unsaved.ts";
import type { Draft } from "./draft.ts";

/** Work that outlasts a reload and a visit to another screen. It ends with the tab, so closing that asks first. */
export function useKeptDraft(key: string): [Draft | undefined, keep: (draft: Draft) => void, forget: () => void] {
  const [draft, setDraft] = useState<Draft | undefined>(
    () => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined,
  );
  const [isTooBig, setTooBig] = useState(false);
  const release = useUnsaved(isTooBig);
  useWindowEvent("beforeunload", (event) => draft?.teaching.list.examples.length && event.preventDefault());

  function keep(changed: Draft): void {
    setDraft(changed);
    try {
      sessionStorage.setItem(key, JSON.stringify(changed));
      setTooBig(false);
    } catch {
      // A few long pages fill the browser's store.
      setTooBig(true);
    }
  }

  function forget(): void {
    release();
    setDraft(undefined);
    setTooBig(false);
    sessionStorage.removeItem(key);
  }

  return [draft, keep, forget];
}
