import { Anchor, Button, Group, Text, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Ruling } from "../../../server/model/analysis/comparison.ts";
import type { Finding } from "../../../server/model/analysis/finding.ts";
import { MAX_NOTE_LENGTH, OUTCOMES } from "../../../server/model/analysis/outcomes.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { absolute, at, post, useAction } from "../../api.ts";
import { ask } from "../../parts/question.tsx";
import { useCan } from "../../parts/session.tsx";
import { useUnsaved } from "../../parts/unsaved.ts";
import { dateAndTime } from "../../parts/wording.ts";

interface Props {
  path: string;
  finding: Finding;
  onReviewed(): void;
}

const GIVING_UP = {
  title: "Withdraw the confirmation?",
  message: "The listing has gone, so the finding will leave this list for good, and its saved page may be dropped.",
  yes: "Withdraw",
  no: "Keep it",
};

/** What a person has made of a finding, or the way to say it. */
export function RulingForm({ path, finding, onReviewed }: Props): ReactNode {
  const { id, outcome, review, lapsedReview, isGone } = finding;
  const [note, setNote] = useState("");
  useUnsaved(note !== "");
  const canEdit = useCan("editor");
  const say = useAction(async (verdict: Ruling["verdict"]) => {
    if (isGone && !(await ask(GIVING_UP))) return;
    await post(`${path}/reviews`, { feature: id, outcome, verdict, note });
    setNote("");
    if (verdict !== "open") onReviewed();
  });
  const button = (verdict: Ruling["verdict"], label: string, variant = "default"): ReactNode => (
    <Button size="xs" variant={variant} disabled={say.isPending} onClick={() => say.mutate(verdict)}>
      {label}
    </Button>
  );
  if (review) {
    const { listing } = review;
    return (
      <Group gap="xs" wrap="nowrap">
        <Text size="sm" flex={1}>
          {describe(review, outcome)}{" "}
          {listing?.pageHash && listing.pageHash !== finding.pageHash && (
            <Anchor
              inherit
              underline="always"
              href={absolute(at`/api/sources/${listing.source}/pages/${listing.pageHash}`)}
              download={`${listing.source}-${id}-confirmed.txt`}
            >
              The page as it was then
            </Anchor>
          )}
        </Text>
        {canEdit && button("open", isGone ? "Withdraw" : "Reopen")}
      </Group>
    );
  }
  if (outcome === "licensed") return null;
  const earlier = lapsedReview && (
    <Text size="sm" w="100%">
      Open again, since the finding has changed. {describe(lapsedReview, outcome)}
    </Text>
  );
  if (!canEdit) return earlier;
  return (
    <Group gap="xs">
      {earlier}
      <TextInput
        flex={1}
        miw={160}
        size="xs"
        aria-label="Note"
        placeholder="A note for the record"
        maxLength={MAX_NOTE_LENGTH}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      {button("confirmed", "Confirm", "filled")}
      {button("dismissed", "Dismiss")}
    </Group>
  );
}

function describe({ verdict, reviewer, reviewedAt, outcome, note }: Ruling, now: Finding["outcome"]): string {
  const since = outcome === now ? "" : `, when its outcome was "${OUTCOMES[outcome]}"`;
  return `${labelOf(verdict)} by ${reviewer} on ${dateAndTime(reviewedAt)}${since}. ${note}`;
}
