import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import type { FileWithPath } from "react-dropzone";
import type { LayerPreview, ReferencePreview } from "../../server/contract/town.ts";
import type { Overrides } from "../../server/model/town/reference.ts";
import { ApiError, type Parameters, upload } from "../api.ts";
import { mainNameOf, withGeodatabasesZipped, withNamesakesApart } from "./dropped-files.ts";

/** A file that has been dropped and not yet added. A Shapefile's parts are one. */
export interface Draft {
  /** Changes with its files. */
  key: number;
  name: string;
  files: File[];
  /** By the name of the file, or of one of its layers. */
  corrections: Record<string, Overrides>;
  /** The names of its layers that are not wanted. */
  leftOut: string[];
}

export interface PreviewedDraft extends Draft {
  isReading: boolean;
  layers: LayerPreview[];
  /** Why the whole file cannot be read. */
  problem?: string;
}

export interface Drafts {
  all: PreviewedDraft[];
  drop(files: FileWithPath[]): Promise<void>;
  correct(draft: Draft, name: string, changes: Overrides): void;
  /** Drops one layer, or the whole file if that is all that it has. */
  leaveOut(draft: PreviewedDraft, name: string): void;
  discard(drafts: Draft[]): void;
}

export interface TownFields extends Parameters {
  town?: string;
  country?: string;
}

let lastKey = 0;

/** Each file is previewed by itself, so that a bad one spoils no other and a correction sends only its own again. */
export function useDrafts(town: TownFields | undefined): Drafts {
  const [drafts, setDrafts] = useState<Draft[]>([]);
  const [answers] = useState(() => new Map<number, LayerPreview[]>());
  const previews = useQueries({
    queries: drafts.map(({ key, files, corrections }) => ({
      queryKey: ["reference preview", key, corrections, town],
      queryFn: async (): Promise<{ layers?: LayerPreview[]; problem?: string }> => {
        const mapping = JSON.stringify({ files: corrections });
        try {
          const { layers } = await upload<ReferencePreview>("/api/reference/preview", files, { ...town, mapping });
          answers.set(key, layers);
          return { layers };
        } catch (error) {
          // A refusal is kept as an answer, or the file would be sent again after every change on the screen.
          if (error instanceof ApiError && error.status === 400) return { problem: error.message };
          throw error;
        }
      },
      enabled: town !== undefined,
      staleTime: "static" as const,
      gcTime: 0,
    })),
  });
  const all = drafts.map((draft, at): PreviewedDraft => {
    const { data, error, isPending } = previews[at] ?? {};
    // While a correction is tried, and if it fails, the last answer stays, with the fields to correct it again.
    const layers = (data?.layers ?? answers.get(draft.key) ?? []).filter(({ name }) => !draft.leftOut.includes(name));
    return { ...draft, isReading: Boolean(isPending), layers, problem: data?.problem ?? error?.message };
  });
  const change = ({ key }: Draft, changes: (draft: Draft) => Partial<Draft>): void =>
    setDrafts((before) => before.map((draft) => (draft.key === key ? { ...draft, ...changes(draft) } : draft)));
  const discard = (gone: Draft[]): void =>
    setDrafts((before) => before.filter((draft) => !gone.some(({ key }) => key === draft.key)));
  return {
    all,
    discard,
    async drop(files): Promise<void> {
      const dropped = await withNamesakesApart(
        await withGeodatabasesZipped(files),
        drafts.flatMap((draft) => draft.files),
      );
      setDrafts((before) => dropped.reduce(withFile, before));
    },
    correct: (draft, name, changes) =>
      change(draft, ({ corrections }) => ({
        corrections: { ...corrections, [name]: { ...corrections[name], ...changes } },
      })),
    leaveOut: (draft, name) =>
      draft.layers.length > 1 ? change(draft, ({ leftOut }) => ({ leftOut: [...leftOut, name] })) : discard([draft]),
  };
}

export function isUsable({ problem, layers }: PreviewedDraft): boolean {
  return !problem && layers.some(({ role }) => role);
}

/** A file takes the place of its namesake, and a Shapefile's part joins those that came before. */
function withFile(drafts: Draft[], file: File): Draft[] {
  const name = mainNameOf(file);
  const known = drafts.find((draft) => draft.name.toLowerCase() === name.toLowerCase());
  const files = [...(known?.files.filter((other) => other.name !== file.name) ?? []), file];
  const draft = {
    key: ++lastKey,
    name: known && name !== file.name ? known.name : name,
    files,
    corrections: {},
    leftOut: [],
  };
  return known ? drafts.map((other) => (other === known ? draft : other)) : [...drafts, draft];
}
