import { AppError, isAppError } from "@/lib/base/errors";
import { isDatabaseUp } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";

/** What a caller may be told of a failure. An unforeseen one goes to the log. */
export async function explain(err: unknown): Promise<AppError> {
  if (isAppError(err)) return err;
  log().error({ err }, "a request failed");
  return (await isDatabaseUp())
    ? new AppError("internal", "Something went wrong inside Ibid. The server's log has the cause.")
    : new AppError("database_unavailable", "The database cannot be reached.");
}
