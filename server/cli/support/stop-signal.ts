// Windows sends no SIGTERM. It has Ctrl-Break, which some service managers use, and a console that is being closed.
const SIGNALS = process.platform === "win32" ? ["SIGINT", "SIGBREAK", "SIGHUP"] : ["SIGINT", "SIGTERM"];

/** Resolves when the process is asked to stop, in place of stopping it. A second request stops it at once. */
export function stopSignal(): Promise<undefined> {
  return new Promise((resolve) => {
    function onSignal(): void {
      // Under `npm start`, one Ctrl-C arrives twice: from the terminal, and from npm.
      setTimeout(() => SIGNALS.map((signal) => process.off(signal, onSignal)), 500).unref();
      resolve(undefined);
    }
    for (const signal of SIGNALS) process.on(signal, onSignal);
  });
}
