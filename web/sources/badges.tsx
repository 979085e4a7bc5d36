import { Badge, type MantineColor } from "@mantine/core";
import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  Clock,
  type LucideIcon,
  RefreshCw,
  Sparkle,
  TrendingDown,
} from "lucide-react";
import type { ReactNode } from "react";
import type { RunStatus } from "../../server/model/source/run.ts";
import type { Health, Run } from "./queries.ts";

type Look = [label: string, colour: MantineColor, icon: LucideIcon];

const LOOKS: Record<Health["state"] | RunStatus, Look> = {
  good: ["Current", "teal", CircleCheck],
  published: ["Published", "teal", CircleCheck],
  running: ["Running", "blue", RefreshCw],
  crawling: ["Crawling", "blue", RefreshCw],
  publishing: ["Publishing", "blue", RefreshCw],
  held: ["Held", "orange", CircleAlert],
  overdue: ["Overdue", "orange", Clock],
  incomplete: ["Incomplete", "orange", CircleDashed],
  shrinking: ["Shrinking", "orange", TrendingDown],
  failed: ["Failed", "red", CircleX],
  paused: ["Paused", "gray", CirclePause],
  new: ["Not run yet", "gray", Sparkle],
  cancelled: ["Cancelled", "gray", CircleX],
  discarded: ["Discarded", "gray", CircleX],
};

export function StateBadge({ state }: { state: Health["state"] }): ReactNode {
  return <LookBadge look={state === "discarded" ? ["Last run discarded", "orange", CircleAlert] : LOOKS[state]} />;
}

/** A run that is published in part is not shown in green. */
export function RunBadge({ run: { status, report, trigger } }: { run: Run }): ReactNode {
  const isPartial = status === "published" && trigger !== "geocode" && report?.complete === false;
  return <LookBadge look={LOOKS[isPartial ? "incomplete" : status]} />;
}

function LookBadge({ look: [label, colour, Icon] }: { look: Look }): ReactNode {
  return (
    <Badge color={colour} leftSection={<Icon size={12} aria-hidden />} miw="max-content">
      {label}
    </Badge>
  );
}
