import { EventEmitter, once } from "node:events";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { watch } from "chokidar";
import { messageOf } from "@/lib/base/errors";

/** Editors and copies write in bursts. */
const QUIET_MS = 400;

/** A function that resolves once files have changed since it last did, and have then been left alone for a moment. */
export async function watchPaths(paths: readonly string[], out: string): Promise<() => Promise<void>> {
  const roots = paths.map((given) => path.resolve(given));
  const ignored = (file: string): boolean =>
    file === out || (!roots.includes(file) && path.basename(file).startsWith("."));
  const changes = new EventEmitter();
  let isStale = false;
  const watcher = watch(roots, { ignored, ignoreInitial: true })
    .on("error", (error) => console.error(`Cannot watch everything: ${messageOf(error)}`))
    .on("all", () => {
      isStale = true;
      changes.emit("change");
    });
  await new Promise<void>((resolve) => watcher.once("ready", resolve));
  return async () => {
    if (!isStale) await once(changes, "change");
    while (isStale) {
      isStale = false;
      await setTimeout(QUIET_MS);
    }
  };
}
