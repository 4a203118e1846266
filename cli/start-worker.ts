import { setTimeout as sleep } from "node:timers/promises";
import { startEngine } from "@/inngest/engine";
import { messageOf } from "@/lib/base/errors";
import { localOrigin } from "./ports";
import { onShutdown } from "./shutdown";

/** Work that takes longer than this to end is left for the next start. */
const GRACE_MS = 3000;
const RETRY_MS = 3000;

/** Under Inngest, /api/inngest must already be served on this process's port. */
export async function startWorker(engineName: "inngest" | "embedded"): Promise<void> {
  if (engineName === "inngest") await registerFunctions();
  const engine = await startEngine(engineName);
  onShutdown(() => Promise.race([engine.stop(), sleep(GRACE_MS)]));
}

/** Inngest drops an event that no registered function listens for, so nothing is sent before this succeeds. */
async function registerFunctions(): Promise<void> {
  for (let said = false; ; said = true) {
    const trouble = await fetch(`${localOrigin()}/api/inngest`, { method: "PUT" }).then(
      (response) => (response.ok ? null : response.text()),
      messageOf,
    );
    if (trouble === null) return;
    if (!said)
      console.error(`Inngest cannot be reached, or refused Ibid's functions. Uploads wait until it can: ${trouble}`);
    await sleep(RETRY_MS);
  }
}
