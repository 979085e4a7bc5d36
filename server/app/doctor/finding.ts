export interface Finding {
  subject: string;
  /** A `problem` stops some work. A `warning` may be meant. */
  level: "ok" | "warning" | "problem";
  /** What was found and, unless all is well, what to do. */
  text: string;
}

export type Verdict = Omit<Finding, "subject">;

export const ok = (text: string): Verdict => ({ level: "ok", text });
export const warning = (text: string): Verdict => ({ level: "warning", text });
export const problem = (text: string): Verdict => ({ level: "problem", text });
