import { Alert, Button, Divider } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";
import type { SignOnFault } from "../../server/contract/access.ts";
import { absolute, useApi, withQuery } from "../api.ts";
import { SESSION_PATH, useSession } from "../parts/session.tsx";

const LOOK_MS = 2000;

const FAULTS: Record<SignOnFault, string> = {
  unreachable: "Your office's sign-in is not answering. Try again later, or use a geoglean password if you have one.",
  expired: "That sign-in took too long, or began in another browser. Try again.",
  denied: "Your office's sign-in did not let you through. If you did not cancel it, ask IT for access to geoglean.",
  failed: "Your office's sign-in could not be completed. Try again. If it goes on, the server's log tells IT why.",
  "no-role": "Your office knows you, but you are in none of the groups that may use geoglean. Ask IT to add you.",
  "too-many-groups":
    "You are in too many groups for your office's sign-in to list. Ask IT to have it send only geoglean's groups.",
};

/** The way in by the office's provider, where there is one. With `apart`, it uses another tab, and this one is kept. */
export function OfficeSignIn({ apart, ...rest }: { apart: boolean }): ReactNode {
  const [fault] = useState(() => new URLSearchParams(location.search).get("sso") ?? "");
  const [isWaiting, setWaiting] = useState(false);
  useApi(isWaiting ? SESSION_PATH : undefined, { refreshMs: LOOK_MS });
  const here = new URL(location.href);
  if (here.searchParams.has("sso")) here.searchParams.delete("sso");
  useEffect(() => history.replaceState(history.state, "", here.href), [here.href]);
  if (!useSession().data?.offersSso) return null;
  function go(): void {
    const url = absolute(withQuery(`${SESSION_PATH}/sso`, { to: `/${here.href.slice(document.baseURI.length)}` }));
    setWaiting(apart);
    if (apart) window.open(url, "_blank", "noopener");
    else location.assign(url);
  }
  return (
    <>
      {Object.hasOwn(FAULTS, fault) && <Alert color="red">{FAULTS[fault as SignOnFault]}</Alert>}
      <Button onClick={go} autoFocus data-autofocus {...rest}>
        Use your office account
      </Button>
      {isWaiting && <Alert>Sign in on the new tab, then come back to this one.</Alert>}
      <Divider label="or with a geoglean password" />
    </>
  );
}
