import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import which from "which";
import { AppError } from "@/lib/base/errors";
import { amendSettings, dataFolder, hasInngestServer, settings } from "@/lib/platform/settings";
import { findFreePort } from "./ports";
import { keepSecret } from "./secrets";
import { isShuttingDown, onShutdown, shutDown } from "./shutdown";

const PATIENCE_MS = 60_000;
/** Ends the server when its standard input closes, which happens however Ibid ends, SIGKILL included. */
const TETHER = 'exec 3<&0; (read -r _ <&3; kill $$ 2>/dev/null) & exec "$@"';

/** Makes sure that there is an Inngest server to talk to, starting the program on the PATH if none is configured. */
export async function prepareInngest(defaultOrigin: string): Promise<void> {
  const { INNGEST_EVENT_KEY, INNGEST_SIGNING_KEY, INNGEST_DEV, INNGEST_SERVE_ORIGIN } = settings();
  // Fixed, or anyone could register another address for Ibid's functions by forging a Host header.
  amendSettings({ INNGEST_SERVE_ORIGIN: INNGEST_SERVE_ORIGIN ?? defaultOrigin });
  if (INNGEST_EVENT_KEY && !INNGEST_SIGNING_KEY && !INNGEST_DEV) {
    throw new AppError("cannot_start", "The setting INNGEST_SIGNING_KEY is needed with INNGEST_EVENT_KEY.");
  }
  if (!hasInngestServer()) await startServer();
}

async function startServer(): Promise<void> {
  const program = await which("inngest", { nothrow: true });
  if (!program) {
    const advice = "Install it (npm install -g inngest-cli), or set INNGEST_EVENT_KEY for a server of your own.";
    throw new AppError(
      "cannot_start",
      `IBID_ENGINE is inngest, but there is no inngest program on the PATH. ${advice}`,
    );
  }
  const folder = dataFolder();
  const keys = {
    INNGEST_EVENT_KEY: await keepSecret(folder, "inngest-event-key"),
    INNGEST_SIGNING_KEY: await keepSecret(folder, "inngest-signing-key"),
  };
  const port = await findFreePort();
  const args = [
    "start",
    "--no-ui",
    "--host",
    "127.0.0.1",
    "--port",
    `${port}`,
    "--sqlite-dir",
    path.join(folder, "inngest"),
  ];
  for (const flag of ["--connect-gateway-port", "--connect-gateway-grpc-port", "--connect-executor-grpc-port"]) {
    args.push(flag, `${await findFreePort()}`);
  }
  const logFile = path.join(folder, "inngest.log");
  const log = openSync(logFile, "w", 0o600);
  const server = spawn("sh", ["-c", TETHER, "sh", program, ...args], {
    cwd: folder,
    detached: true,
    env: { ...process.env, ...keys, DO_NOT_TRACK: "1" },
    stdio: ["pipe", log, log],
  });
  closeSync(log);
  const ended = once(server, "exit").then(() => {
    if (isShuttingDown()) return;
    console.error(`The Inngest server stopped. See ${logFile}.`);
    shutDown(1);
  });
  // Its queue lives in memory and the ledger issues everything again, so there is nothing to wait for.
  onShutdown(() => {
    server.kill("SIGKILL");
    return ended;
  });

  const origin = `http://127.0.0.1:${port}`;
  for (
    const deadline = Date.now() + PATIENCE_MS;
    !(await fetch(`${origin}/health`).catch(() => null))?.ok;
    await sleep(100)
  ) {
    if (Date.now() > deadline) throw new AppError("cannot_start", `The Inngest server did not start. See ${logFile}.`);
  }
  amendSettings({ ...keys, INNGEST_BASE_URL: origin, INNGEST_DEV: "0" });
}
