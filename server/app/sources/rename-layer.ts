import type { Context } from "../../ingest/context.ts";
import { definitionOf } from "../../ingest/definition.ts";
import { faultIn } from "../../lib/validate.ts";
import type { Actor } from "../../model/account.ts";
import { messageOf } from "../../model/errors.ts";
import { changingLayers, followRename } from "../../store/access/layer-grants.ts";
import { refreshLayerViews, renameLayerView } from "../../store/layers/layer-views.ts";
import { listSources, saveSource } from "../../store/sources/sources.ts";
import { openLayer } from "../layers/open-layer.ts";
import { guardSharedLayers } from "./guards.ts";

/** Renames a layer, with all its sources. Its grants, tokens and comparisons follow. */
export async function renameLayer(context: Context, from: string, to: string, caller: Actor): Promise<void> {
  await changingLayers(context.db, async (tx) => {
    await openLayer({ db: tx }, from);
    const sources = await listSources(tx);
    if (sources.some(({ layer }) => layer === to))
      throw faultIn("name", `There is a layer named ${to}. Choose another name.`);
    for (const source of sources.filter(({ layer }) => layer === from)) {
      const moved = await definitionOf(tx, { ...source, settings: { ...source.settings, layer: to } });
      await guardSharedLayers(tx, caller, source, moved);
      await saveSource(tx, moved.settings, moved.extraction);
    }
    await followRename(tx, from, to);
  });
  await updateViews(context, from, to);
}

/** After sources have moved to the layer `to`, which was called `renamedFrom` if they are all that it has. */
export async function updateViews({ db, log }: Context, renamedFrom: string | undefined, to: string): Promise<void> {
  if (renamedFrom) {
    await renameLayerView(db, renamedFrom, to).catch((error) =>
      log(
        `The view of ${to} starts with no grants, since that of ${renamedFrom} could not be renamed: ${messageOf(error)}.`,
      ),
    );
  }
  await refreshLayerViews(db, log);
}
