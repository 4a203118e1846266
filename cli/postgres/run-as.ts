import { execFileSync } from "node:child_process";
import { AppError } from "@/lib/base/errors";

export type Identity = { readonly uid: number; readonly gid: number };

/** Postgres refuses to run as root, so root lends the cluster to another account. Null for everyone else. */
export function findServerIdentity(): Identity | null {
  if (process.getuid?.() !== 0) return null;
  for (const account of ["postgres", "nobody"]) {
    try {
      const idOf = (flag: string): number => Number(execFileSync("id", [flag, account], { stdio: "pipe" }));
      return { uid: idOf("-u"), gid: idOf("-g") };
    } catch {
      // This machine has no such account; try the next.
    }
  }
  throw new AppError(
    "cannot_start",
    "Postgres cannot run as root, and there is no account “postgres” or “nobody” to run it as.",
  );
}
