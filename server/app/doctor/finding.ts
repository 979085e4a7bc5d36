import type { Checkup } from "../../contract/doctor.ts";

export type Verdict = Omit<Checkup, "subject">;

export const ok = (text: string): Verdict => ({ level: "ok", text });
export const warning = (text: string): Verdict => ({ level: "warning", text });
export const problem = (text: string): Verdict => ({ level: "problem", text });
