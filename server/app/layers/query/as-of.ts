import { z } from "zod";

/** By the time that this reads it, the route has made a bare date the end of that day in the town. */
export const asOf = z
  .union(
    [z.iso.date(), z.iso.datetime({ offset: true })],
    "must be a date such as 2026-03-31, or a time such as 2026-03-31T09:00:00Z",
  )
  .transform((text) => new Date(text))
  .optional();
