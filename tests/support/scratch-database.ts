import "../../bin/tune-v8.js";
import { openPrivateCluster } from "@/cli/postgres/private-cluster";
import { startEngine } from "@/inngest/engine";
import { authorize } from "@/lib/access/authorize";
import { createSpace } from "@/lib/access/spaces";
import { newId } from "@/lib/base/ids";
import { db } from "@/lib/platform/db";
import { migrate } from "@/lib/platform/migrate";
import { amendSettings } from "@/lib/platform/settings";
import { stopListening } from "@/lib/platform/signals";
import { isIdle } from "@/lib/platform/work/space-work";
import { findFormat } from "@/lib/sources/formats";
import { receiveSources } from "@/lib/sources/receive-sources";
import { cleanEnvironment, makeDataFolder, removeFolder } from "./ibid";
import { poll } from "./poll";

/** Points this process at a new, real Postgres. Returns the function that removes it. */
export async function openDatabase() {
  const folder = makeDataFolder();
  process.env = cleanEnvironment();
  const cluster = await openPrivateCluster(folder);
  amendSettings({ DATABASE_URL: cluster.url });
  await migrate();
  return async () => {
    await Promise.all([stopListening(), db().$disconnect()]);
    await cluster.release();
    removeFolder(folder);
  };
}

/** For evals and benches: runs `use` beside a new database and the embedded dispatcher. */
export async function withPipeline<T>(
  use: () => Promise<T>,
  settings: Record<string, string> | null = null,
): Promise<T> {
  const close = await openDatabase();
  if (settings) amendSettings(settings);
  const engine = await startEngine("embedded");
  try {
    return await use();
  } finally {
    await engine.stop();
    await close();
  }
}

export async function newSpace() {
  const { id } = await db().user.create({ data: { id: newId(), email: newId(), name: "Ana" } });
  return authorize(id, (await createSpace(db(), id, "Test")).id, "source:write");
}

export function receive(grant, files: [name: string, text: string | Uint8Array][]) {
  return receiveSources(
    grant,
    files.map(([name, text]) => ({ name, format: findFormat(name), bytes: Buffer.from(text) })),
  );
}

export async function compile(grant, files: Record<string, string> | [name: string, text: string | Uint8Array][]) {
  const receipts = await receive(grant, Array.isArray(files) ? files : Object.entries(files));
  await untilIdle(grant);
  return receipts;
}

export async function untilIdle({ spaceId }) {
  await poll(() => isIdle(spaceId), 20);
}
