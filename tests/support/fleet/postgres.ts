import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { findFreePort } from "@/cli/ports";
import { DATABASE_USER, spawnProgram } from "@/cli/postgres/cluster-files";
import { keepSecret } from "@/cli/secrets";
import { familyOf, survivorsOf } from "../processes";

/** Runs the cluster in a data folder as an external server would run: on one port, whoever comes and goes. */
export async function startPostgres(folder: string) {
  const port = await findFreePort();
  const url = `postgresql://${DATABASE_USER}:${await keepSecret(folder, "postgres-password")}@127.0.0.1:${port}/postgres`;
  const options = [`port=${port}`, "listen_addresses=127.0.0.1", "unix_socket_directories=", "autovacuum_naptime=2s"];
  const query = async (text: string, values = []) => {
    const client = new pg.Client(url).on("error", () => {});
    await client.connect();
    return (await client.query(text, values).finally(() => client.end())).rows;
  };
  let server: ReturnType<typeof spawnProgram>;
  const start = async () => {
    server = spawnProgram(folder, "postgres", (home) => ["-D", `${home}/data`, ...options.flatMap((o) => ["-c", o])]);
    while (!(await query("SELECT 1").catch(() => null))) {
      if (server.exitCode !== null) throw new Error(`Postgres did not start. See ${folder}/postgres.log.`);
      await sleep(50);
    }
  };
  const kill = async () => {
    // Stopped first, so that it starts no process that the list would miss.
    server.kill("SIGSTOP");
    const [family, ended] = [familyOf(server.pid), once(server, "exit")];
    for (const pid of family) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // Its client had just left.
      }
    }
    await ended;
    while (survivorsOf(family).length > 0) await sleep(20);
  };
  const stop = async () => server.kill("SIGQUIT") && (await once(server, "exit"));
  await start();
  return { url, query, start, kill, stop };
}
