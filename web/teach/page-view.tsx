import { VisuallyHidden } from "@mantine/core";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { OpenedPage } from "../../server/contract/teaching.ts";
import { absolute, at, withQuery } from "../api.ts";
import { Loading } from "../parts/states.tsx";
import { type Mark, paint } from "./highlights.ts";
import { PageText, type Span } from "./page-text.ts";
import type { Picked } from "./pick.ts";
import { listenToPointing, reveal, settleFloating } from "./pointing.ts";

const LOOK_AGAIN_MS = 100;

interface Props {
  page: OpenedPage;
  isPlain: boolean;
  marks: Mark[];
  /** The text to bring into view. A new object asks again. */
  focus?: Span;
  onPick(pick: Picked, isMore: boolean): void;
}

/** The foreign page. Its frame may run no script: all that happens in it is done from here. */
export function PageView({ page, isPlain, marks, focus, onPick }: Props): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const [copy, setCopy] = useState<PageText>();
  const [reached, setReached] = useState("");
  const pick = useEffectEvent(onPick);

  // The frame's `load` would wait for every picture. The text is ready once it is parsed.
  useEffect(() => {
    const timer = setInterval(() => {
      const document = frame.current?.contentDocument;
      if (!document || document.URL === "about:blank" || document.readyState === "loading") return;
      clearInterval(timer);
      if (!document.querySelector("section > [data-whole]")) settleFloating(document);
      document.addEventListener(
        "load",
        (event) => (event.target as Element).localName === "link" && settleFloating(document),
        true,
      );
      setCopy(new PageText(document));
    }, LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => copy && listenToPointing(copy, page.text, { onPick: pick, onReach: setReached }), [copy, page.text]);
  useEffect(() => copy && paint(copy, marks), [copy, marks]);
  useEffect(() => void (copy && focus && reveal(copy, focus)), [copy, focus]);

  return (
    <div className="teach-page" aria-busy={!copy}>
      <iframe
        ref={frame}
        title="The page. Arrow keys move over its text, Enter takes it, and Shift with Enter adds it to the last value."
        sandbox="allow-same-origin"
        src={absolute(withQuery(at`/api/teach/pages/${page.id}/copy`, { plain: isPlain || undefined }))}
      />
      {!copy && <Loading what="the page" />}
      <VisuallyHidden aria-live="polite">{reached}</VisuallyHidden>
    </div>
  );
}
