import { existsSync } from "node:fs";
import { posix, win32 } from "node:path";

const ON_PATH = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const ON_WINDOWS = [
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "Chromium/Application/chrome.exe",
];
const ON_MACOS = ["Google Chrome", "Microsoft Edge", "Chromium"];

/** The path of the installed browser: the one that the setting names, or the first that is found. */
export function findChromium(configured: string | undefined): string | undefined {
  return (configured ? [configured] : placesOfBrowsers(process.platform, process.env)).find((path) => existsSync(path));
}

/** Windows and macOS put no browser on `PATH`. */
export function placesOfBrowsers(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string[] {
  if (platform === "win32") {
    const folders = [env.ProgramFiles, env["ProgramFiles(x86)"], env.LOCALAPPDATA];
    return ON_WINDOWS.flatMap((name) => folders.flatMap((folder) => (folder ? win32.join(folder, name) : [])));
  }
  const folders = env.PATH?.split(posix.delimiter) ?? [];
  const apps = platform === "darwin" ? ON_MACOS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`) : [];
  return [...ON_PATH.flatMap((name) => folders.map((folder) => posix.join(folder, name))), ...apps];
}
