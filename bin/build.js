// Plain JavaScript, because this is what compiles the TypeScript.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import lockfile from "proper-lockfile";
import { detachWeb } from "./detach-web.js";

export const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const require = createRequire(path.join(root, "package.json"));
const SHARED = ["package.json", "bin", "prisma/schema", "lib", "inngest"];
/** These are hundreds of small modules each, which every process and thread would load one by one. */
const BUNDLED = ["chrono-node", "openai", "zod"];
const TARGETS = {
  program: { folder: "dist", inputs: [...SHARED, "cli"], build: buildProgram },
  web: {
    folder: ".next",
    inputs: [...SHARED, "app", "components", "instrumentation.ts", "next.config.js"],
    build: buildWeb,
  },
};

/**
 * Builds a target unless it was last built from exactly these sources.
 * @param {keyof typeof TARGETS} name
 * @returns {Promise<void>}
 */
export async function ensureBuilt(name) {
  // An installed package comes built, and without its sources.
  if (!existsSync(path.join(root, "cli"))) return;
  const target = TARGETS[name];
  const stampFile = path.join(root, target.folder, "sources.sha256");
  const stamp = fingerprint(target.inputs);
  const isFresh = () => existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp;
  if (isFresh()) return;
  // Several instances may start from one checkout at once.
  const retries = { retries: 1200, factor: 1, minTimeout: 500 };
  const release = await lockfile.lock(path.join(root, target.folder), { realpath: false, retries });
  try {
    if (isFresh()) return;
    await target.build();
    writeFileSync(stampFile, stamp);
  } finally {
    await release();
  }
}

/** @type {(inputs: string[]) => string[]} */
function listFiles(inputs) {
  return inputs.flatMap((input) => {
    if (input.endsWith("/generated")) return [];
    const place = path.join(root, input);
    if (!statSync(place).isDirectory()) return [input];
    return listFiles(readdirSync(place).map((entry) => `${input}/${entry}`));
  });
}

/** @type {(inputs: string[]) => string} */
function fingerprint(inputs) {
  const hash = createHash("sha256");
  for (const file of listFiles(inputs).sort()) hash.update(file).update(readFileSync(path.join(root, file)));
  return hash.digest("hex");
}

/** @type {(script: string, args: string[], env: Record<string, string>) => Promise<void>} */
async function runScript(script, args, env) {
  const running = promisify(execFile)(process.execPath, [require.resolve(script), ...args], {
    cwd: root,
    env: { ...process.env, ...env },
  });
  const stop = () => running.child.kill();
  process.once("exit", stop);
  await running
    .catch((error) => {
      throw new Error(`Ibid could not be built.\n${error.stdout}${error.stderr}`);
    })
    .finally(() => process.off("exit", stop));
}

/** @returns {Promise<void>} */
async function buildProgram() {
  // Generating needs no schema engine, but Prisma downloads one unless this names an existing file.
  await runScript("prisma/build/index.js", ["generate"], { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath });
  const threads = listFiles(["lib"]).filter((file) => file.endsWith(".thread.ts"));
  const esbuild = await import("esbuild");
  rmSync(path.join(root, "dist"), { recursive: true, force: true });
  await esbuild.build({
    absWorkingDir: root,
    entryPoints: ["cli/main.ts", "cli/web.ts", ...threads],
    entryNames: "[name]",
    outdir: "dist",
    bundle: true,
    splitting: true,
    sourcemap: true,
    sourcesContent: false,
    format: "esm",
    platform: "node",
    external: Object.keys(require("./package.json").dependencies).filter((name) => !BUNDLED.includes(name)),
  });
  await esbuild.stop();
}

/** @returns {Promise<void>} */
async function buildWeb() {
  console.error("Building the web app. This happens once for each version and takes about half a minute.");
  await runScript("next/dist/bin/next", ["build"], { NODE_ENV: "production" });
  detachWeb(path.join(root, ".next"));
}
