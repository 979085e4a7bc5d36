import { closeSync, fsyncSync, openSync } from "node:fs";
import { type Extension, PGlite } from "@electric-sql/pglite";

interface OpenFile {
  /** Node's descriptor. A folder may have none. */
  nfd?: number;
  node: unknown;
}

interface NodeFileSystem {
  stream_ops: { fsync?(file: OpenFile): number };
  realPath(node: unknown): string;
}

// The number that WebAssembly programs know as EIO.
const WRITE_FAILED = 29;

/** PGlite starts PostgreSQL with `-F`, which turns syncing off, and its `fdatasync` does nothing. */
export const DURABLE_START: string[] = [
  ...PGlite.defaultStartParams.filter((word) => word !== "-F"),
  "-c",
  "wal_sync_method=fsync",
];

/** Gives PGlite's file system the `fsync` that it lacks, so that a commit outlasts a power cut. */
export const syncToDisk: Extension = {
  name: "sync-to-disk",
  async setup(_, options): ReturnType<Extension["setup"]> {
    function addSync({ FS }: { FS: { filesystems: { NODEFS: NodeFileSystem } } }): void {
      const files = FS.filesystems.NODEFS;
      files.stream_ops.fsync = ({ nfd, node }): number => {
        try {
          if (nfd === undefined) syncFolder(files.realPath(node));
          else fsyncSync(nfd);
          return 0;
        } catch {
          return WRITE_FAILED;
        }
      };
    }
    return { emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), addSync] } };
  },
};

/** Makes a new or renamed file's name last. Windows cannot open a folder, and has no need to. */
export function syncFolder(path: string): void {
  if (process.platform === "win32") return;
  const fd = openSync(path, "r");
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}
