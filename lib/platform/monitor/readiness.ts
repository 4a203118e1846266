import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/base/errors";
import { db } from "../db";
import { APPLIED_MIGRATIONS, listMigrations } from "../migrate";

/** A probe must answer even while the database hangs, or every connection is busy. */
const PATIENCE_MS = 5000;

export async function askDatabase<T>(question: Promise<T>): Promise<T> {
  const answer = await Promise.race([
    question.then(
      (value) => ({ value }),
      (cause: unknown) => ({ cause }),
    ),
    sleep(PATIENCE_MS, { cause: "It did not answer in time." }, { ref: false }),
  ]);
  if ("value" in answer) return answer.value;
  throw new AppError("database_unavailable", "The database cannot be reached.", answer);
}

export async function checkHealth(): Promise<Response> {
  await askDatabase(db().$executeRaw`SELECT 1`);
  return Response.json({ status: "ok" });
}

/** A model or an engine that is out does not count: people can still read, and uploads wait in the ledger. */
export async function checkReadiness(): Promise<Response> {
  const applied = await askDatabase(db().$queryRawUnsafe<{ name: string }[]>(APPLIED_MIGRATIONS));
  const names = applied.map(({ name }) => name).sort();
  if (names.join() === (await listMigrations()).join()) return Response.json({ status: "ready" });
  throw new AppError("database_unavailable", "The database's schema is that of another release of Ibid.");
}
