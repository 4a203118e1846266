import { createServer } from "node:http";
import { AppError } from "@/lib/base/errors";
import { configuredEngine, dataFolder, hasInngestServer } from "@/lib/platform/settings";
import { describeDatabase, describeSetup } from "./describe-setup";
import { openDatabase } from "./open-database";
import { listen } from "./ports";
import { prepareInngest } from "./prepare-inngest";
import { startWorker } from "./start-worker";

/** A worker alone. Inngest calls its workers over HTTP, so under that engine it serves /api/inngest on PORT. */
export async function work(): Promise<void> {
  const [folder, engine] = [dataFolder(), configuredEngine()];
  const database = describeDatabase(folder);
  if (engine === "inngest" && !hasInngestServer()) {
    throw new AppError(
      "cannot_start",
      "A worker needs the Inngest server's INNGEST_EVENT_KEY and INNGEST_SIGNING_KEY.",
    );
  }
  await openDatabase(folder);
  if (engine === "inngest") {
    await prepareInngest();
    const [{ serve }, { serveOptions }] = await Promise.all([import("inngest/node"), import("@/inngest/client")]);
    await listen(createServer(serve({ ...serveOptions(), servePath: "/api/inngest" })));
  }
  await startWorker(engine);
  console.log(`An Ibid worker is running.\n${describeSetup(database)}\nPress Ctrl-C to stop.`);
}
