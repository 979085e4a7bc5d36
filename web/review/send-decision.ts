import type { Choice } from "../../server/model/town/decision.ts";
import { post, request, withQuery } from "../api.ts";
import { ask, Declined } from "../parts/question.tsx";
import { describeChoice, type SentDecision } from "./decision-list.tsx";

interface Deciding {
  address: string;
  choice: Choice;
  /** The id of the decision that the person knew of. */
  over?: number;
}

/** Two people may work down the one queue, so a decision that this person has not seen is not replaced unasked. */
export async function sendDecision({ address, choice, over }: Deciding): Promise<SentDecision> {
  const { decision } = await request<{ decision?: SentDecision }>(withQuery("/api/review/address", { address }));
  if (decision && decision.id !== over) {
    const message = `${decision.decidedBy} has decided this address meanwhile: ${describeChoice(decision.choice)}.`;
    if (!(await ask({ title: "Replace that decision?", message, yes: "Use mine", no: "Keep it" })))
      throw new Declined(message);
  }
  return post("/api/review/decisions", { address, choice });
}
