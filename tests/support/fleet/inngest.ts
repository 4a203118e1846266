import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { openSync } from "node:fs";
import { networkInterfaces } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import which from "which";
import { findFreePort } from "@/cli/ports";

const PORT_FLAGS = ["--port", "--connect-gateway-port", "--connect-gateway-grpc-port", "--connect-executor-grpc-port"];
const NAMESPACE = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-current-user", "--keep-caps"];

const isContained = () => Object.values(networkInterfaces()).every((some) => some.every(({ internal }) => internal));

/**
 * Runs this script again with `env`, where loopback is the only interface, since the server listens on all of them.
 * Returns whether it succeeded, or null after saying why it was skipped.
 */
export function runContained(env: Record<string, string>) {
  const contained = (...command: string[]) => [...NAMESPACE, "sh", "-c", 'ip link set lo up && "$@"', "sh", ...command];
  const obstacle = !which.sync("inngest", { nothrow: true })
    ? "there is no `inngest` program on the PATH"
    : spawnSync("unshare", contained("true")).status !== 0 && "no network namespace can be made";
  if (obstacle) {
    console.log(`Skipped on a real Inngest server, because ${obstacle}.`);
    return null;
  }
  const command = contained(process.execPath, ...process.execArgv, ...process.argv.slice(1));
  return spawnSync("unshare", command, { stdio: "inherit", env: { ...process.env, ...env } }).status === 0;
}

/** A self-hosted server with signing keys and its built-in queue, which forgets its runs when it is killed. */
export async function startInngest(folder: string) {
  if (!isContained()) throw new Error("The Inngest server is started only where loopback is the only interface.");
  const ports = [];
  for (const flag of PORT_FLAGS) ports.push(flag, `${await findFreePort()}`);
  const [eventKey, signingKey] = [0, 1].map(() => randomBytes(32).toString("hex"));
  const origin = `http://127.0.0.1:${ports[1]}`;
  const env = { INNGEST_EVENT_KEY: eventKey, INNGEST_SIGNING_KEY: signingKey };
  const log = openSync(path.join(folder, "inngest.log"), "a");
  let server: ReturnType<typeof spawn>;
  const start = async () => {
    server = spawn("inngest", ["start", "--no-ui", "--host", "127.0.0.1", "--sqlite-dir", folder, ...ports], {
      env: { PATH: process.env.PATH, DO_NOT_TRACK: "1", ...env },
      stdio: ["ignore", log, log],
      cwd: folder,
    });
    while (!(await fetch(`${origin}/health`).catch(() => null))?.ok) {
      if (server.exitCode !== null) throw new Error(`Inngest did not start. See ${folder}/inngest.log.`);
      await sleep(50);
    }
  };
  const kill = async () => server.kill("SIGKILL") && (await once(server, "exit"));
  const send = async (events: object[]) => {
    const response = await fetch(`${origin}/e/${eventKey}`, { method: "POST", body: JSON.stringify(events) });
    if (!response.ok) throw new Error(`Inngest answered ${response.status}.`);
  };
  await start();
  return { env: { ...env, INNGEST_BASE_URL: origin, INNGEST_DEV: "0" }, start, kill, send };
}
