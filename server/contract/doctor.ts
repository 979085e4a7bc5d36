export interface Checkup {
  subject: string;
  /** A `problem` stops some work. A `warning` may be meant. */
  level: "ok" | "warning" | "problem";
  /** What was found and, unless all is well, what to do. */
  text: string;
}
