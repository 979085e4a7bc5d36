import { randomUUID } from "node:crypto";
import PQueue from "p-queue";
import type { ImageryImport, Stored } from "../../contract/imagery.ts";
import { messageOf, NeedsPersonError, NotFoundError, UsageError } from "../../model/errors.ts";
import { isAmong } from "../../model/town/town.ts";

/** Cuts the tiles, and gives the step that stores them. */
type Work = (
  id: string,
  onProgress: (share: number) => void,
  signal: AbortSignal,
) => Promise<(replace?: boolean) => Promise<Stored>>;

interface Known {
  state: ImageryImport;
  stop: AbortController;
  ended?: Promise<void>;
  /** Set while it waits for a person. */
  goOn?(): void;
}

const MAX_REMEMBERED = 50;

/** This process's imports, which take turns. One that a restart cuts short has changed nothing, and is forgotten. */
export class ImageryImports {
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #known = new Map<string, Known>();

  /** `ended` never rejects: the state says how it went. */
  start(name: string, work: Work): { state: ImageryImport; ended: Promise<void> } {
    const namesakes = this.list().filter((other) => isAmong(name, [other.name]));
    if (namesakes.some(isActive))
      throw new UsageError(`${name} is being imported already. Wait, or give another name.`);
    const old = this.list()
      .slice(0, -MAX_REMEMBERED)
      .filter((other) => !isActive(other));
    for (const { id } of [...namesakes, ...old]) {
      this.cancel(id);
      this.#known.delete(id);
    }
    const state: ImageryImport = { id: randomUUID(), name, status: "waiting", progress: 0 };
    const known: Known = { state, stop: new AbortController() };
    this.#known.set(state.id, known);
    known.ended = this.#run(known, work);
    return { state, ended: known.ended };
  }

  async #run(known: Known, work: Work): Promise<void> {
    const { state, stop } = known;
    const update = (changes: Partial<ImageryImport>): void =>
      void (stop.signal.aborted || Object.assign(state, changes));
    try {
      const store = await this.#queue.add(() => {
        update({ status: "running" });
        return work(state.id, (progress) => update({ progress }), stop.signal);
      });
      const stored = await store().catch(async (error) => {
        if (!(error instanceof NeedsPersonError) || stop.signal.aborted) throw error;
        update({ status: "failed", error: error.message, isQuestion: true });
        await new Promise<void>((goOn) => Object.assign(known, { goOn }));
        stop.signal.throwIfAborted();
        update({ status: "running", error: undefined, isQuestion: undefined });
        return store(true);
      });
      update({ ...stored, status: "done" });
    } catch (error) {
      update({ status: "failed", error: messageOf(error), isUsage: error instanceof UsageError });
    }
  }

  /** Lets an import that asked take its namesake's place. */
  async replace(id: string): Promise<ImageryImport> {
    const state = this.get(id);
    if (!state.isQuestion || state.status !== "failed")
      throw new UsageError(`${state.name} is not waiting for an answer.`);
    this.#known.get(id)?.goOn?.();
    await this.#known.get(id)?.ended;
    return state;
  }

  list(): ImageryImport[] {
    return [...this.#known.values()].map(({ state }) => state);
  }

  get(id: string): ImageryImport {
    const known = this.#known.get(id);
    if (!known) throw new NotFoundError("There is no such import. If the server was restarted, add the files again.");
    return known.state;
  }

  /** Stops an import, or clears the report of one that failed. */
  cancel(id: string): void {
    const state = this.get(id);
    if (state.status === "done") return;
    state.status = "cancelled";
    this.#known.get(id)?.stop.abort();
    this.#known.get(id)?.goOn?.();
  }

  async close(): Promise<void> {
    for (const { id } of this.list()) this.cancel(id);
    await Promise.all([...this.#known.values()].map(({ ended }) => ended));
  }
}

function isActive({ status }: ImageryImport): boolean {
  return status === "waiting" || status === "running";
}
