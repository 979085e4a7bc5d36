import { notifications } from "@mantine/notifications";
import type { UseQueryResult } from "@tanstack/react-query";
import type { EditPage } from "../../../server/contract/edits.ts";
import type { Sent } from "../../../server/contract/sent.ts";
import { describeEdit } from "../../../server/model/layer/describe-edit.ts";
import type { Edit, EditChange } from "../../../server/model/layer/edit.ts";
import { at, type Parameters, post, useApi, withQuery } from "../../api.ts";
import { useCan } from "../../parts/session.tsx";
import type { ShownLayer } from "../shown-layers.ts";

export type ShownEdit = Sent<Edit>;

/** Of one record, as many as a page holds. */
export const MAX_EDITS = 1000;

/** The past is only for looking at, and a merged row is edited through its listings. */
export function useCanEdit({ filter, merged, observedAt }: ShownLayer): boolean {
  return useCan("editor") && !filter.asOf && !merged && observedAt !== null;
}

/** Nothing is asked of a layer that has never been edited. */
export function useEdits({ name, revision, isEdited }: ShownLayer, query: Parameters): UseQueryResult<Sent<EditPage>> {
  return useApi(isEdited ? withQuery(at`/api/layers/${name}/edits`, { ...query, revision }) : undefined, {
    keepPrevious: true,
  });
}

export function sendEdit({ name }: ShownLayer, change: EditChange): Promise<ShownEdit> {
  return post(at`/api/layers/${name}/edits`, change);
}

/** For an edit that takes things off the screen, and so leaves no trace where it was made. */
export async function sendAndTell(layer: ShownLayer, change: EditChange): Promise<void> {
  const title = describeEdit(await sendEdit(layer, change));
  notifications.show({ title, message: `To undo it, open ${layer.label} and choose Edits.` });
}

export async function undoEdits({ name }: ShownLayer, newestFirst: ShownEdit[]): Promise<void> {
  for (const { id } of newestFirst) await post(at`/api/layers/${name}/edits/${id}/undo`);
}

export interface DialogProps {
  layer: ShownLayer;
  onClose(): void;
}
