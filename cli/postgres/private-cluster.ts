import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import lockfile from "proper-lockfile";
import { codeOf } from "@/lib/base/errors";
import { findFreePort } from "../ports";
import { keepSecret } from "../secrets";
import { DATABASE_USER, ensureCluster, failure, spawnProgram } from "./cluster-files";

const PATIENCE_MS = 120_000;
const STARTING_OR_STOPPING = "57P03";
const SERVER_SETTINGS = {
  listen_addresses: "127.0.0.1",
  unix_socket_directories: "",
  // Tables grow from nothing within seconds of an import, and plans made without statistics are slow.
  autovacuum_naptime: "2s",
  // A failed statement's text may hold users' words.
  log_min_error_statement: "panic",
};

export type Cluster = { readonly url: string; readonly release: () => Promise<void> };
type Server = { readonly pid: number; readonly url: string };

/**
 * Starts the cluster in `folder`, or joins it if it is running, whether for another Ibid or left by one
 * that was killed. The last process to release it stops it.
 */
export async function openPrivateCluster(folder: string): Promise<Cluster> {
  const password = await keepSecret(folder, "postgres-password");
  const pidFile = path.join(folder, "postgres", "data", "postmaster.pid");
  const urlAt = (port: number): string => `postgresql://${DATABASE_USER}:${password}@127.0.0.1:${port}/postgres`;

  const findRunning = async (): Promise<Server | null> => {
    for (const deadline = Date.now() + PATIENCE_MS; existsSync(pidFile); await sleep(100)) {
      const [pid, , , port, , , , state] = readFileSync(pidFile, "utf8").split("\n");
      const answer = await probe(urlAt(Number(port)));
      if (answer === "up") return { pid: Number(pid), url: urlAt(Number(port)) };
      const isChanging = answer === "busy" || (state?.trim() !== "ready" && isAlive(Number(pid)));
      // Its process id may be another program's by now, which Postgres would take for a running server.
      if (!isChanging) rmSync(pidFile, { force: true });
      else if (Date.now() > deadline) throw failure(folder, "is running but does not answer");
    }
    return null;
  };
  const start = async (): Promise<Server> => {
    await ensureCluster(folder, password);
    const port = await findFreePort();
    const options = Object.entries({ ...SERVER_SETTINGS, port }).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
    const server = spawnProgram(folder, "postgres", (home) => ["-D", `${home}/data`, ...options]);
    for (const deadline = Date.now() + PATIENCE_MS; (await probe(urlAt(port))) !== "up"; await sleep(50)) {
      if (server.exitCode !== null || Date.now() > deadline) throw failure(folder, "did not start");
    }
    server.unref();
    return { pid: server.pid as number, url: urlAt(port) };
  };

  const { server, presence } = await exclusively(folder, async () => {
    const server = (await findRunning()) ?? (await start());
    return { server, presence: await connect(server.url) };
  });
  const release = (): Promise<void> =>
    exclusively(folder, async () => {
      const others = await presence.query(
        "SELECT 1 FROM pg_stat_activity WHERE application_name = 'ibid' AND pid <> pg_backend_pid()",
      );
      await presence.end();
      if (others.rowCount !== 0) return;
      process.kill(server.pid, "SIGINT");
      for (const deadline = Date.now() + PATIENCE_MS; existsSync(pidFile) && Date.now() < deadline; ) await sleep(25);
    });
  return { url: server.url, release };
}

async function exclusively<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const retries = { retries: 1500, factor: 1, minTimeout: 100 };
  const unlock = await lockfile.lock(path.join(folder, "postgres"), { realpath: false, stale: 5000, retries });
  return work().finally(unlock);
}

/** While this connection is open, other processes know that the cluster is in use. */
async function connect(connectionString: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString, application_name: "ibid", connectionTimeoutMillis: 5000 });
  // Losing it shows at the next query.
  await client.on("error", () => {}).connect();
  return client;
}

async function probe(url: string): Promise<"up" | "busy" | "absent"> {
  try {
    await (await connect(url)).end();
    return "up";
  } catch (error) {
    // No code means a time-out or a cut connection: something is there, and it is not safe to start another.
    return [undefined, STARTING_OR_STOPPING, "53300"].includes(codeOf(error)) ? "busy" : "absent";
  }
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}
