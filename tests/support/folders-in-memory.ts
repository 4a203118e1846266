import { existsSync, statfsSync } from "node:fs";

const MEMORY = "/dev/shm";
const ROOM = 4 * 2 ** 30;

/** Puts tests' folders where syncing costs nothing, if there is room. Benches do not call this: they pay for the disk. */
export function keepFoldersInMemory() {
  if (!existsSync(MEMORY)) return;
  const { bavail, bsize } = statfsSync(MEMORY);
  if (bavail * bsize > ROOM) process.env.TMPDIR = MEMORY;
}
