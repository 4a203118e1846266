import { fork } from "node:child_process";
import { once } from "node:events";
import { AppError } from "@/lib/base/errors";
import { amendSettings, configuredEngine, dataFolder, packagePath, settings } from "@/lib/platform/settings";
import { buildWeb } from "./build-web";
import { describeDatabase, describeSetup } from "./describe-setup";
import { openDatabase } from "./open-database";
import { checkPort, localOrigin } from "./ports";
import { prepareInngest } from "./prepare-inngest";
import { keepSecret } from "./secrets";
import { isShuttingDown, onShutdown, shutDown } from "./shutdown";
import { startWorker } from "./start-worker";

/** This process is the launcher and the worker. Pages are served by a child, so no job can hold them up. */
export async function serve({ workers }: { workers: boolean }): Promise<void> {
  const [folder, engine] = [dataFolder(), configuredEngine()];
  const database = describeDatabase(folder);
  await checkPort();
  await openDatabase(folder);
  await buildWeb();
  amendSettings({ AUTH_SECRET: settings().AUTH_SECRET ?? (await keepSecret(folder, "auth-secret")) });
  if (engine === "inngest") await prepareInngest();
  await startWeb();
  console.log(
    `Ibid is running at ${settings().IBID_URL ?? localOrigin()}\n${describeSetup(database)}\nPress Ctrl-C to stop.`,
  );
  if (workers) await startWorker(engine);
}

async function startWeb(): Promise<void> {
  const web = fork(packagePath("dist/web.js"), { cwd: packagePath(), env: { ...process.env, NODE_ENV: "production" } });
  const ended = once(web, "exit");
  onShutdown(() => {
    web.kill("SIGKILL");
    return ended;
  });
  const [report] = await Promise.race([once(web, "message"), ended]);
  if (report !== "ready")
    throw new AppError("cannot_start", typeof report === "string" ? report : "The web app did not start.");
  ended.then(() => {
    if (isShuttingDown()) return;
    console.error("The web app stopped unexpectedly.");
    shutDown(1);
  });
}
