import type { Settings } from "../../model/settings.ts";
import type { NewAlert, WebhookFormat } from "../../model/source/alert.ts";
import type { Run, RunReport, ShownRun } from "../../model/source/run.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import type { Channel } from "../../store/alerts/alerts.ts";
import { declineIn } from "./decline.ts";

/** Where a source's alerts go. What it does not say, the installation's settings do. */
export function recipientsOf(
  notify: SourceSettings["notify"],
  settings: Settings,
): { webhook?: string; format?: WebhookFormat; email: string[] } {
  const { GEOGLEAN_WEBHOOK: webhook, GEOGLEAN_WEBHOOK_FORMAT: format, GEOGLEAN_MAIL_TO: email } = settings;
  return {
    webhook: notify.webhook ?? webhook,
    format: notify.format ?? (notify.webhook ? undefined : format),
    email: notify.email ?? email,
  };
}

export function channelsOf({ notify }: Pick<SourceSettings, "notify">, settings: Settings): Channel[] {
  const { webhook, email } = recipientsOf(notify, settings);
  return [...(webhook ? ["webhook" as const] : []), ...(email.length ? ["email" as const] : [])];
}

export function heldAlert(run: Run, report: RunReport): NewAlert {
  const choice =
    run.trigger === "repair"
      ? "The site seems redesigned, and this run used a repaired pattern. Look it over on the Sources screen, and accept or discard it."
      : "Look at the run on the Sources screen, and publish or discard it.";
  const commands = `\`geoglean run publish ${run.id}\` and \`geoglean run discard ${run.id}\` do the same.`;
  const advice = `The layer is unchanged. ${choice} ${commands}`;
  const cause = run.trigger === "geocode" ? ["The town's files have changed."] : [];
  const body = [...report.reasons, ...cause, ...report.warnings, advice].join("\n");
  return { kind: "held", runId: run.id, title: `${run.source}: run ${run.id} is held`, body };
}

export function failedAlert(run: Run, report: RunReport): NewAlert {
  const body = [...report.reasons, "The layer is unchanged."].join("\n");
  return { kind: "failed", runId: run.id, title: `${run.source}: run ${run.id} failed`, body };
}

/** Each is raised when its trouble begins, and not again while it lasts. `earlier` are newest first. */
export function troubleAlerts(run: Run, report: RunReport, earlier: RunReport[]): NewAlert[] {
  const alert = (kind: NewAlert["kind"], title: string, lines: string[]): NewAlert[] => [
    { kind, runId: run.id, title: `${run.source}: ${title}`, body: lines.join("\n") },
  ];
  if (!report.complete) {
    const effect = "What it found is published. What it did not reach stays as it was, and may be out of date.";
    const why = report.gaps?.length ? report.gaps : report.warnings;
    return earlier[0]?.complete === false ? [] : alert("incomplete", `run ${run.id} is incomplete`, [...why, effect]);
  }
  const decline = !run.approved && !declineIn(earlier, run.settings) && declineIn([report, ...earlier], run.settings);
  if (!decline) return [];
  return alert("shrinking", "its list is shrinking", [
    `It has fallen from ${decline.from} records to ${decline.to}, a few at a time. Check that the site really has so few.`,
    `If it does, say so on the Sources screen. \`geoglean source accept ${run.source}\` does the same.`,
  ]);
}

export function repairedAlert(run: Run): NewAlert {
  const body = `The site was redesigned. Run ${run.id} passed its checks with a repaired pattern, which the source now uses as version ${run.wrapperVersion}. The earlier ones are kept.`;
  return { kind: "repaired", runId: run.id, title: `${run.source}: its pattern was repaired`, body };
}

export function overdueAlert(source: string, lastGood: ShownRun | undefined): NewAlert {
  const since = lastGood
    ? `Its last good run was at ${lastGood.observedAt.toISOString()}.`
    : "It has never had a good run.";
  const body = `${since} \`geoglean status ${source}\` shows what has happened since.`;
  return { kind: "overdue", runId: lastGood?.id ?? 0, title: `${source}: a good run is overdue`, body };
}
