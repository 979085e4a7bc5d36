import { useEffect, useEffectEvent, useState } from "react";
import type { Draft } from "./draft.ts";

const UNDO_STEPS = 100;

export type Change = (change: (draft: Draft) => Draft) => void;

/** The draft, and a way back through the changes to what it teaches. */
export function useDraft(
  first: Draft,
  onChange: (draft: Draft) => void,
): { draft: Draft; change: Change; undo?(): void } {
  const [{ draft, past }, setState] = useState({ draft: first, past: [] as Draft[] });
  const tell = useEffectEvent(onChange);
  const [untouched] = useState(first);
  useEffect(() => void (draft !== untouched && tell(draft)), [draft, untouched]);

  const change: Change = (make) =>
    setState(({ draft, past }) => {
      const next = make(draft);
      return { draft: next, past: next.teaching === draft.teaching ? past : [...past, draft].slice(-UNDO_STEPS) };
    });
  const undo = (): void => setState(({ draft, past }) => ({ draft: past.at(-1) ?? draft, past: past.slice(0, -1) }));
  return { draft, change, undo: past.length ? undo : undefined };
}
