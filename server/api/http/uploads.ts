import { mkdtemp, readdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Request, Response } from "express";
import multer from "multer";
import { storableName } from "../../lib/file-names.ts";
import { MEGABYTE } from "../../lib/files.ts";
import { removeFolder } from "../../lib/held-files.ts";
import { isDiskFull, messageOf, UsageError } from "../../model/errors.ts";
import { runMiddleware } from "./run-middleware.ts";

const MAX_UPLOAD_BYTES = 1024 * MEGABYTE;
const MAX_FILES = 200;
// Each is held in memory, and may be 1 MB.
const MAX_FIELDS = 50;

export interface UploadOptions {
  /** The folder in which to keep them. */
  within?: string;
  maxFileBytes?: number;
  maxFiles?: number;
}

/** Saves a multipart request's files, under their own names, for as long as `work` takes. Its fields are in `body`. */
export async function withUploads<T>(
  request: Request,
  response: Response,
  work: (paths: string[]) => Promise<T>,
  { within = tmpdir(), maxFileBytes = MAX_UPLOAD_BYTES, maxFiles = MAX_FILES }: UploadOptions = {},
): Promise<T> {
  const folder = await mkdtemp(join(within, "geoglean-upload-"));
  const storage = multer.diskStorage({
    destination: folder,
    filename: (_, file, name) => name(null, storableName(basename(file.originalname))),
  });
  const receive = multer({
    storage,
    defParamCharset: "utf8",
    limits: { fileSize: maxFileBytes, files: maxFiles, fields: MAX_FIELDS },
  }).any();
  try {
    await runMiddleware(receive, request, response).catch((error) => {
      if (isDiskFull(error)) throw error;
      const limits = `The limits are ${maxFiles} files, of ${maxFileBytes / MEGABYTE} MB each.`;
      throw new UsageError(`The upload was refused: ${messageOf(error)}. ${limits}`);
    });
    const paths = Object.values(request.files ?? []).map((file) => file.path);
    // Where a disk ignores letter case, the second has been written over the first.
    const stored = new Set(await readdir(folder));
    const twice = paths.find(
      (path, index) => paths.indexOf(path) !== index || (stored.size < paths.length && !stored.has(basename(path))),
    );
    if (twice) throw new UsageError(`Two files are named ${basename(twice)}. Rename one.`);
    return await work(paths);
  } finally {
    await removeFolder(folder);
  }
}
