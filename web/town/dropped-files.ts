import { zipSync } from "fflate";
import type { FileWithPath } from "react-dropzone";
import { groupBy } from "../../server/lib/group-by.ts";
import { stemOfSideFile } from "../../server/model/file-formats.ts";
import { endingOf, freeName } from "../../server/model/town/kept.ts";
import { ask } from "../parts/question.tsx";

const IN_GEODATABASE = /([^/]+\.gdb)\/[^/]+$/i;

/** The name of a file, or of the Shapefile that it is a part of. */
export function mainNameOf({ name }: File): string {
  const stem = stemOfSideFile("shapefile", name);
  return stem === undefined ? name : `${stem}.shp`;
}

/** Numbers the namesakes from other folders. Of one that is `waiting` from an earlier drop, only a person can tell. */
export async function withNamesakesApart(files: File[], waiting: File[]): Promise<File[]> {
  const result: File[] = [];
  const folderOf = ({ path = "", name }: File & { path?: string }): string => path.slice(0, -name.length);
  for (const parts of groupBy(files, (file) => folderOf(file) + mainNameOf(file)).values()) {
    const name = mainNameOf(parts[0]);
    const meets = (others: File[]): boolean => parts.some((part) => others.some((other) => other.name === part.name));
    const message = "Is this a newer copy of it, or another file of the same name?";
    const question = { title: `${name} is in the list already`, message, yes: "Replace it", no: "Keep both" };
    const isOther = meets(result) || (meets(waiting) && !(await ask(question)));
    const ending = endingOf(name);
    const free = freeName(name, (one) => [...waiting, ...result].some((file) => mainNameOf(file) === one), ending);
    const renamed = (part: File): File =>
      new File([part], free.slice(0, free.length - ending.length) + part.name.slice(name.length - ending.length));
    result.push(...(isOther ? parts.map(renamed) : parts));
  }
  return result;
}

/** A file geodatabase is a folder, which the server takes as a zip under the folder's name. */
export async function withGeodatabasesZipped(files: FileWithPath[]): Promise<File[]> {
  const folderOf = (file: FileWithPath): string | undefined => IN_GEODATABASE.exec(file.path ?? "")?.[1];
  const result: File[] = files.filter((file) => !folderOf(file));
  for (const folder of new Set(files.flatMap((file) => folderOf(file) ?? []))) {
    const parts: Record<string, Uint8Array> = {};
    for (const file of files.filter((file) => folderOf(file) === folder))
      parts[`${folder}/${file.name}`] = new Uint8Array(await file.arrayBuffer());
    result.push(new File([zipSync(parts, { level: 0 })], folder));
  }
  return result;
}
