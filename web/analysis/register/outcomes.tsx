import { Badge, type MantineColor, SimpleGrid, Text, UnstyledButton } from "@mantine/core";
import type { ReactNode } from "react";
import type { ComparisonSummary } from "../../../server/contract/comparisons.ts";
import { OUTCOME_NAMES, OUTCOMES, type Outcome } from "../../../server/model/analysis/outcomes.ts";

const COLOURS: Record<Outcome, MantineColor> = {
  "no-match": "red",
  expired: "orange",
  "number-unknown": "yellow",
  "number-elsewhere": "blue",
  "cannot-tell": "gray",
  licensed: "teal",
};

interface Props {
  counts: ComparisonSummary["outcomes"];
  chosen?: string;
  onChoose(outcome?: Outcome): void;
}

/** Each outcome's count. Pressing one shows its listings alone. */
export function OutcomeCards({ counts, chosen, onChoose }: Props): ReactNode {
  return (
    <SimpleGrid cols={{ base: 2, sm: 3, md: 6 }} spacing="xs">
      {OUTCOME_NAMES.map((outcome) => {
        const { open, confirmed, dismissed } = counts[outcome];
        const states = Object.entries({ "to review": open, confirmed, dismissed }).filter(([, count]) => count);
        const note = states.map(([state, count]) => `${count.toLocaleString("en")} ${state}`).join(", ");
        return (
          <UnstyledButton
            key={outcome}
            className="outcome"
            style={{ "--outcome-colour": `var(--mantine-color-${COLOURS[outcome]}-6)` }}
            aria-pressed={chosen === outcome}
            onClick={() => onChoose(chosen === outcome ? undefined : outcome)}
          >
            <Text span display="block" size="sm" fw={500}>
              {OUTCOMES[outcome]}
            </Text>
            <Text span display="block" fz={24} fw={650} lh={1.3}>
              {(open + confirmed + dismissed).toLocaleString("en")}
            </Text>
            <Text span display="block" size="xs" c="dimmed">
              {outcome === "licensed" || !note ? "Nothing to review" : note}
            </Text>
          </UnstyledButton>
        );
      })}
    </SimpleGrid>
  );
}

export function OutcomeBadge({ outcome }: { outcome: Outcome }): ReactNode {
  return (
    <Badge color={COLOURS[outcome]} miw="max-content">
      {OUTCOMES[outcome]}
    </Badge>
  );
}
