/** One kind of background work. Its jobs are made from what `wanted` finds, so losing them loses nothing. */
export interface Queue {
  /** Letters and hyphens. */
  name: string;
  /** How many of its jobs one process works at once. */
  slots: number;
  /** The tables whose changes may give it work, and the queues whose finished jobs may. */
  wakesOn: string[];
  wanted(): Promise<Wanted[]>;
  /** It may be called for work that is no longer wanted. If it throws, it is tried again. */
  work(job: Job): Promise<unknown>;
}

export interface Wanted {
  /** Of all processes, one at a time works on a key. */
  key: string;
  /** It is not due before this. */
  waitMs?: number;
  /** The higher goes first, when there are more jobs than slots. */
  priority?: number;
}

/** One attempt at a job. Another process may take the job over, and the attempt then holds nothing. */
export interface Claim {
  id: string;
  retryCount: number;
}

export interface Job extends Claim {
  key: string;
  /** The process is stopping, or the job has been taken over. */
  signal: AbortSignal;
  /** Throws if it has been taken over. Call it before doing what the database cannot refuse, such as a request. */
  confirm(): Promise<void>;
}

/** What the engine needs of the database. */
export interface JobStore {
  schema: string;
  executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  /** Starts hearing of changes to tables, or starts again after a lost connection. With no table, any may have changed. */
  listen(hear: (table?: string) => void): Promise<void>;
  /** Wakes the queues of every process that wake on this. */
  announce(topic: string): Promise<void>;
  /** Rolls back any transaction that has kept others waiting while its process has said nothing for this long. */
  endFrozen(seconds: number): Promise<void>;
  states(): Promise<QueueState[]>;
  close(): Promise<void>;
}

/** A queue that has jobs, in any process. */
export interface QueueState {
  name: string;
  running: number;
  /** How long the oldest job that is due has waited, if one has. */
  waitingSeconds: number | null;
  /** How far the most silent worker is past the time at which it should have been taken over. */
  overdueSeconds: number | null;
  /** The most times that one of its jobs has been tried again. */
  retries: number;
  /** How long any of our statements has been waiting for a lock. */
  blockedSeconds: number | null;
}
