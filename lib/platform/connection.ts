import type { ClientConfig } from "pg";
import { AppError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { oncePerProcess } from "./once";
import { settings } from "./settings";

/** This process's name on its leases and its connections. A holder with no connection left has died. */
export const holderName: () => string = oncePerProcess("holder", () => `ibid-${newId()}`);

export function connectionSettings(): ClientConfig & { schema: string } {
  const { DATABASE_URL } = settings();
  if (!DATABASE_URL) throw new AppError("cannot_start", "No database is running. Start Ibid with `ibid serve`.");
  const url = new URL(DATABASE_URL);
  const schema = url.searchParams.get("schema") ?? "public";
  if (!/^[a-z_][a-z0-9_]*$/.test(schema)) {
    throw new AppError("cannot_start", "The schema in DATABASE_URL must be lower-case letters, digits and _.");
  }
  // pg lets the address override these two, and Ibid depends on both.
  const options = [url.searchParams.get("options"), `-c search_path=${schema} -c TimeZone=UTC -c jit=off`];
  url.searchParams.delete("options");
  url.searchParams.delete("application_name");
  return {
    connectionString: url.href,
    schema,
    application_name: holderName(),
    options: options.join(" ").trim(),
    connectionTimeoutMillis: 10_000,
    // So that a server which vanished without a word fails the statements that wait for it.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
}
