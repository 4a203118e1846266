import { createServer, type RequestListener, type Server } from "node:http";
import { AppError, messageOf } from "@/lib/base/errors";
import { configuredEngine, dataFolder, hasInngestServer, isSet } from "@/lib/platform/settings";
import { closeServer } from "./close-server";
import { describeDatabase, describeSetup } from "./describe-setup";
import { openDatabase } from "./open-database";
import { listen, localOrigin } from "./ports";
import { prepareInngest } from "./prepare-inngest";
import { serveProbes } from "./probes";
import { startWorker } from "./start-worker";

const INNGEST_PATH = "/api/inngest";

/**
 * A worker alone. Inngest calls its workers over HTTP, so under that engine it listens on PORT. Under the embedded
 * engine it has only probes to answer, and listens only if PORT is set, so that workers run side by side.
 */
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
  const server = engine === "inngest" ? await startServer(await serveJobs()) : await offerProbes();
  await startWorker(engine, async () => server && closeServer(server));
  console.log(`An Ibid worker is running.\n${describeSetup(database)}\nPress Ctrl-C to stop.`);
}

/** The port may well be that of an `ibid serve` with the same settings, and the work does not need it. */
async function offerProbes(): Promise<Server | null> {
  if (!isSet("PORT")) return null;
  return startServer(null).catch((error: unknown) => {
    console.error(`This worker will answer no health checks. ${messageOf(error)}`);
    return null;
  });
}

async function serveJobs(): Promise<RequestListener> {
  // Not IBID_URL, which leads to web processes that may run no jobs.
  await prepareInngest(localOrigin());
  const [{ serve }, { serveOptions }] = await Promise.all([import("inngest/node"), import("@/inngest/client")]);
  return serve({ ...serveOptions(), servePath: INNGEST_PATH });
}

async function startServer(jobs: RequestListener | null): Promise<Server> {
  const server = createServer((request, response) => {
    if (serveProbes(request, response)) return;
    if (jobs && request.url?.split("?")[0] === INNGEST_PATH) {
      // Reading a request that breaks off rejects, and must not end the process.
      Promise.resolve(jobs(request, response)).catch(() => response.destroy());
    } else {
      const error = { code: "not_found", message: "This is a worker. It serves no pages." };
      response.writeHead(404, { "content-type": "application/json" }).end(JSON.stringify({ error }));
    }
  });
  await listen(server);
  return server;
}
