import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { findFreePort } from "../../cli/ports";
import { copyReadyCluster } from "./ready-cluster";

export const engine = process.env.IBID_TEST_ENGINE ?? "embedded";

/** Mode 0700, so that under root every test also proves that Postgres needs no path to its folder. */
export function makeFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), "ibid-test-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** A data folder whose private cluster is already made and migrated. */
export function makeDataFolder() {
  const folder = makeFolder();
  copyReadyCluster(folder);
  return folder;
}

export function removeFolder(folder: string) {
  rmSync(folder, { recursive: true, force: true });
}

/** The developer's own database, keys and engine never reach a test. */
export function cleanEnvironment() {
  return Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(IBID_|OPENAI_|INNGEST_|AUTH_|DATABASE_URL$|PORT$|HOST$|NODE_ENV$)/.test(name),
    ),
  );
}

/** Runs the real command in a process group of its own, as a shell would. */
export function spawnIbid(args: string[], env: Record<string, string>, program = "bin/ibid.js") {
  const child = spawn(process.execPath, [program, ...args], {
    env: { ...cleanEnvironment(), ...env },
    detached: true,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const ended = once(child, "exit").then(([code]) => code as number | null);
  const printed = (text: string) =>
    new Promise<void>((resolve, reject) => {
      const check = () => output.includes(text) && resolve();
      child.stdout.on("data", check);
      check();
      ended.then(() => reject(new Error(`ibid ${args[0]} ended early:\n${output}`)));
    });
  const pressCtrlC = () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGINT");
    return ended;
  };
  return { child, ended, printed, pressCtrlC, output: () => output };
}

export async function runIbid(args: string[], env: Record<string, string>, program?: string) {
  const run = spawnIbid(args, env, program);
  const [code] = await once(run.child, "close");
  return { code, output: run.output() };
}

export async function startIbid(settings: Record<string, string> = {}, program?: string) {
  const env = {
    IBID_ENGINE: engine,
    PORT: `${await findFreePort()}`,
    IBID_DATA_DIR: settings.IBID_DATA_DIR ?? (settings.DATABASE_URL ? makeFolder() : makeDataFolder()),
    ...settings,
  };
  const run = spawnIbid(["serve"], env, program);
  await run.printed("Press Ctrl-C");
  const dispose = async () => {
    await run.pressCtrlC();
    removeFolder(env.IBID_DATA_DIR);
  };
  return { ...run, env, url: `http://127.0.0.1:${env.PORT}`, dispose };
}
