import type { UseQueryResult } from "@tanstack/react-query";
import { createContext, type ReactNode, use } from "react";
import type { Caller } from "../../server/contract/access.ts";
import { hasRole, type Role } from "../../server/model/account.ts";
import { useApi } from "../api.ts";

export const SESSION_PATH = "/api/session";

/** The role that the screens are shown for. It outlasts a sign-in that ends, so that no form is taken away. */
export const OwnRole = createContext<Role | undefined>(undefined);

export function useSession(): UseQueryResult<Caller> {
  return useApi(SESSION_PATH, { freshMs: 60_000 });
}

/** The server decides for itself. This only spares people controls that would refuse them. */
export function useCan(least: Role): boolean {
  return hasRole(use(OwnRole), least);
}

/** Shows its children to those who have at least this role. */
export function Allowed({ to, children }: { to: Role; children: ReactNode }): ReactNode {
  return useCan(to) ? children : null;
}
