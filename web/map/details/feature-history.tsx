import { Anchor, Modal, Text, Timeline } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Sent } from "../../../server/contract/sent.ts";
import type { FeatureVersion } from "../../../server/model/layer/history.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import type { VersionChange } from "../../../server/model/source/run.ts";
import { absolute, at, useApi, withQuery } from "../../api.ts";
import { Loaded } from "../../parts/states.tsx";
import { dateAndTime, textOf } from "../../parts/wording.ts";
import type { ShownLayer } from "../shown-layers.ts";

type Version = Sent<FeatureVersion>;

const CHANGES: Record<VersionChange, string> = {
  redrawn: "Shape updated",
  added: "Listed",
  changed: "Changed",
  moved: "Moved",
  gone: "Gone from its site",
};

/** Each version of a feature, newest first, with what it changed and the page that it came from. */
export function FeatureHistory({ layer, id }: { layer: ShownLayer; id: string }): ReactNode {
  const path = at`/api/layers/${layer.name}/features/${id}`;
  const query = useApi<Version[]>(withQuery(`${path}/history`, { revision: layer.revision }));
  const [shown, setShown] = useState<Version>();
  return (
    <section aria-label="History">
      <h3 className="eyebrow">History</h3>
      <Loaded query={query} what="the history">
        {(versions) => (
          <Timeline bulletSize={11} lineWidth={2} active={0}>
            {versions
              .map((version, index) => (
                <Timeline.Item key={`${version.runId} ${version.pageHash}`} mt={index < versions.length - 1 ? "sm" : 0}>
                  <Text size="sm" lh={1.1} mb={3}>
                    <b>{headingOf(version, versions[index - 1])}</b> <small>{dateAndTime(version.publishedAt)}</small>
                  </Text>
                  {differences(layer, version, versions[index - 1]).map(([label, before, after]) => (
                    <Text key={label} size="xs">
                      {label}: {before && <del>{before}</del>} → {after ? <ins>{after}</ins> : "none"}
                    </Text>
                  ))}
                  {version.pageSaved && (
                    <Anchor component="button" size="xs" underline="always" onClick={() => setShown(version)}>
                      Saved {version.isDocument ? "document" : "page"}
                    </Anchor>
                  )}
                </Timeline.Item>
              ))
              .reverse()}
          </Timeline>
        )}
      </Loaded>
      {shown && (
        <Modal
          opened
          onClose={() => setShown(undefined)}
          size="64rem"
          title={`The ${shown.isDocument ? "document" : "page"} as saved on ${dateAndTime(shown.fetchedAt ?? shown.publishedAt)}`}
        >
          <Text size="xs" c="dimmed" mb="xs" className="saved-address">
            {shown.url} ·{" "}
            {shown.isDocument ? (
              <Anchor
                inherit
                underline="always"
                download={fileNameOf(shown.url)}
                href={absolute(at`/api/sources/${shown.source}/pages/${shown.pageHash ?? ""}`)}
              >
                Download all of it
              </Anchor>
            ) : (
              "Its scripts, links and pictures are switched off."
            )}
          </Text>
          <iframe
            className="saved-page"
            title="The saved page"
            sandbox=""
            referrerPolicy="no-referrer"
            src={`${absolute(withQuery(`${path}/pages/${shown.runId}`, { earlier: shown.isEarlierListing && (shown.pageHash ?? "") }))}#listing`}
          />
        </Modal>
      )}
    </section>
  );
}

function headingOf({ change }: Version, earlier?: Version): string {
  return change === "added" && earlier?.isEarlierListing ? "Listed again" : CHANGES[change];
}

/** A town's system often names no file, and then most likely gives a PDF. */
function fileNameOf(url: string): string {
  return /[^/=]+\.(pdf|docx)\b/i.exec(url)?.[0] ?? "document.pdf";
}

function differences(layer: ShownLayer, version: Version, earlier?: Version): [string, string, string][] {
  if (!earlier) return [];
  const names = new Set(layer.columns.flatMap((column) => column.field ?? []));
  const textsOf = ({ record, geocoding }: Version): string[] => [
    ...[...names].map((name) => (Object.hasOwn(record, name) ? textOf(record[name]) : "")),
    geocoding.status === "matched" ? geocoding.location.address : "",
  ];
  const [before, after] = [textsOf(earlier), textsOf(version)];
  return [...[...names].map(labelOf), "Its pin"]
    .map((label, n): [string, string, string] => [label, before[n] ?? "", after[n] ?? ""])
    .filter(([, old, current]) => old !== current);
}
