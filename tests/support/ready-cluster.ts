import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import which from "which";
import { sha256 } from "../../lib/base/ids";

const MIGRATIONS = "prisma/migrations";

/** Fills a data folder with a copy of a migrated cluster, which takes a fraction of the time of making one. */
export function copyReadyCluster(folder: string) {
  const scripts = readdirSync(MIGRATIONS, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".sql"),
  );
  // The PATH decides which PostgreSQL makes it.
  const key = sha256(
    which.sync("initdb", { nothrow: true }) +
      scripts.map((name) => name + readFileSync(path.join(MIGRATIONS, name), "utf8")).join(),
  );
  const ready = path.join(tmpdir(), `ibid-cluster-${process.getuid?.()}-${key.slice(0, 16)}`);
  if (!existsSync(ready)) makeCluster(ready);
  // cp, because the files must keep their owner.
  execFileSync("cp", ["-pR", path.join(ready, "postgres"), path.join(ready, "secrets"), folder]);
}

function makeCluster(ready: string) {
  const draft = `${ready}.${process.pid}`;
  mkdirSync(draft, { mode: 0o700 });
  try {
    execFileSync(process.execPath, ["bin/ibid.js", "migrate"], {
      env: { PATH: process.env.PATH, IBID_DATA_DIR: draft },
      stdio: "pipe",
    });
    renameSync(draft, ready);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Another test process may have been quicker.
    if (!existsSync(ready)) throw error;
  }
}
