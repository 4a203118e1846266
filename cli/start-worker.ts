import { setTimeout as sleep } from "node:timers/promises";
import { startEngine } from "@/inngest/engine";
import { messageOf } from "@/lib/base/errors";
import { drain } from "@/lib/platform/work/drain";
import { localOrigin } from "./ports";
import { onShutdown } from "./shutdown";

const RETRY_MS = 3000;
const REGISTER_MS = 10_000;

/** Under Inngest, /api/inngest must already be served on this process's port. `close` stops that, beside the engine. */
export async function startWorker(engineName: "inngest" | "embedded", close?: () => Promise<unknown>): Promise<void> {
  if (engineName === "inngest") await awaitRegistration();
  const engine = await startEngine(engineName, engineName === "inngest" ? register : undefined);
  onShutdown(() => drain(() => Promise.all([engine.stop(), close?.()])));
}

/** Tells Inngest of the functions, and where to call them. Returns what went wrong, if anything did. */
function register(): Promise<string | null> {
  return fetch(`${localOrigin()}/api/inngest`, { method: "PUT", signal: AbortSignal.timeout(REGISTER_MS) }).then(
    (response) => (response.ok ? null : response.text()),
    messageOf,
  );
}

/** Inngest drops an event that no registered function listens for, so nothing is sent before this succeeds. */
async function awaitRegistration(): Promise<void> {
  for (let said = false; ; said = true) {
    const trouble = await register();
    if (trouble === null) return;
    if (!said)
      console.error(`Inngest cannot be reached, or refused Ibid's functions. Uploads wait until it can: ${trouble}`);
    await sleep(RETRY_MS);
  }
}
