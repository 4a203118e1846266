import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { openSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findFreePort } from "@/cli/ports";
import { isContained } from "../contain";

const PORT_FLAGS = ["--port", "--connect-gateway-port", "--connect-gateway-grpc-port", "--connect-executor-grpc-port"];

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
