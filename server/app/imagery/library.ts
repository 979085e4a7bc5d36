import { randomUUID } from "node:crypto";
import { mkdir, readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Stored } from "../../contract/imagery.ts";
import type { TileAddress } from "../../formats/tiles/vector-tile.ts";
import { cutApart } from "../../imagery/cut-apart.ts";
import type { CutJob } from "../../imagery/cut-tiles.ts";
import { ancestorOf, inDegrees, tileMetres } from "../../imagery/grid.ts";
import { type Picture, stretch } from "../../imagery/stretch.ts";
import { readTile } from "../../imagery/tile-files.ts";
import { removeFolder, renameFolder } from "../../lib/held-files.ts";
import { overlap } from "../../model/layer/bounds.ts";
import type { Settings } from "../../model/settings.ts";
import type { Orthophoto, StoredImagery, TileService } from "../../model/town/imagery.ts";
import { notKept } from "../../model/town/kept.ts";
import { isAmong } from "../../model/town/town.ts";
import type { Database } from "../../store/db/database.ts";
import {
  findImagery,
  listImagery,
  listKeptImagery,
  pruneKeptImagery,
  putImagery,
  retireImagery,
  reviveImagery,
} from "../../store/town/imagery.ts";
import { ImageryImports } from "./imports.ts";
import { type Naming, nameAmong } from "./naming.ts";
import { ImageryRelay } from "./relay.ts";

/** Work this old was left by a process that was killed. */
const STALE_WORK_MS = 86_400_000;

interface Description extends Naming {
  attribution?: string;
  /** The credit that a service asks for. The user's, given now or for an older copy, outranks it. */
  ownAttribution?: string;
}

export type OrthophotoRequest = Omit<CutJob, "folder"> & Description;

/** The stored imagery: its rows in the database, and its tiles in the data folder or at its service. */
export class ImageryLibrary {
  readonly imports: ImageryImports = new ImageryImports();
  readonly relay: ImageryRelay;
  readonly #db: Database;
  readonly #dataFolder: string;

  constructor(db: Database, settings: Settings, dataFolder: string) {
    this.#db = db;
    this.#dataFolder = dataFolder;
    this.relay = new ImageryRelay(settings);
  }

  /** Nothing where the imagery has no picture. Past its last level, it is stretched. */
  async tile(imagery: StoredImagery, tile: TileAddress): Promise<Picture | undefined> {
    if (imagery.bounds && !overlap(imagery.bounds, inDegrees(tileMetres(tile)))) return undefined;
    if (imagery.kind !== "orthophoto") return this.relay.tile(imagery, tile);
    const zoom = Math.min(tile.z, imagery.maxZoom);
    const picture = await readTile(this.#folderOf(imagery.id), ancestorOf(tile, zoom));
    return picture && stretch(picture, zoom, tile);
  }

  /** Where uploads wait. It is on the tiles' own disk, but outside the folder that is backed up. */
  async workFolder(): Promise<string> {
    const folder = join(this.#dataFolder, "imagery-uploads");
    await mkdir(folder, { recursive: true });
    for (const left of (await readdir(folder)).map((name) => join(folder, name))) {
      const changedMs = (await stat(left).catch(() => undefined))?.mtimeMs ?? Date.now();
      if (changedMs < Date.now() - STALE_WORK_MS) await removeFolder(left);
    }
    return folder;
  }

  /** Cuts the tiles beside the files, which are in the work folder. A namesake is served until they are whole. */
  importOrthophoto(request: OrthophotoRequest): ReturnType<ImageryImports["start"]> {
    return this.imports.start(request.name ?? request.title, async (id, onProgress, signal) => {
      const draft = join(dirname(request.paths[0] as string), id);
      const orthophoto = await cutApart({ ...request, folder: draft }, onProgress, signal);
      return (replace = request.replace) => this.put(orthophoto, { ...request, replace }, { id, draft });
    });
  }

  /** Stores imagery, with any tiles that have been cut for it. What it replaces is kept. */
  async put(
    imagery: Orthophoto | TileService,
    description: Description,
    tiles?: { id: string; draft: string },
  ): Promise<Stored> {
    const stored = await listImagery(this.#db);
    const name = nameAmong(stored, imagery, description);
    const older = await findImagery(this.#db, name);
    const inherited = description.replace ? undefined : older?.attribution;
    const attribution = description.attribution ?? (inherited || description.ownAttribution) ?? "";
    const id = tiles?.id ?? randomUUID();
    if (tiles) {
      await mkdir(dirname(this.#folderOf(id)), { recursive: true });
      await renameFolder(tiles.draft, this.#folderOf(id));
    }
    await putImagery(this.#db, { ...imagery, name, id, attribution });
    await this.#prune();
    return { name, replaced: older && true };
  }

  async remove(name: string): Promise<void> {
    await retireImagery(this.#db, name);
    await this.#prune();
  }

  /** Puts back imagery that was replaced or removed, by default its latest copy, and gives its name. */
  async restore(name: string, copy?: number): Promise<string> {
    const all = await listKeptImagery(this.#db);
    const kept = all.find((one) => isAmong(name, [one.name]) && (copy ?? one.copy) === one.copy);
    if (!kept) throw notKept(all, name, copy);
    await reviveImagery(this.#db, kept.copy);
    await this.#prune();
    return kept.name;
  }

  async close(): Promise<void> {
    await Promise.all([this.imports.close(), this.relay.close()]);
  }

  async #prune(): Promise<void> {
    for (const { id } of await pruneKeptImagery(this.#db)) await removeFolder(this.#folderOf(id));
  }

  #folderOf(id: string): string {
    return join(this.#dataFolder, "imagery", id);
  }
}
