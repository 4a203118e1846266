// Time, memory and page latency while DATA/rust-lang-minutes (or DATA itself) compiles. Linux only.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findFiles } from "@/lib/sources/read-files";
import { PASSWORD, signUp } from "../support/api";
import { engine, makeFolder, removeFolder, spawnIbid, startIbid } from "../support/ibid";
import { watchMemory } from "../support/memory";

const seconds = (since: number) => ((performance.now() - since) / 1000).toFixed(1);

async function benchCommand(folder: string) {
  const scratch = makeFolder();
  for (const run of ["first run", "unchanged"]) {
    const started = performance.now();
    const command = spawnIbid(["compile", folder, "--out", path.join(scratch, "wiki")], { IBID_DATA_DIR: scratch });
    const memory = watchMemory(command.child.pid);
    if ((await command.ended) !== 0) throw new Error(command.output());
    console.log(
      `ibid compile, ${run}: ${seconds(started)} s, peak ${memory()} MB. ${/Wrote.*files/.exec(command.output())}`,
    );
  }
  removeFolder(scratch);
}

async function cookieFor(origin: string, email: string) {
  const cookiesOf = (response: Response) =>
    response.headers
      .getSetCookie()
      .map((cookie) => cookie.split(";")[0])
      .join("; ");
  const csrf = await fetch(`${origin}/api/auth/csrf`);
  const body = new URLSearchParams({ email, password: PASSWORD, ...(await csrf.json()) });
  return cookiesOf(
    await fetch(`${origin}/api/auth/callback/credentials`, {
      method: "POST",
      body,
      headers: { cookie: cookiesOf(csrf) },
      redirect: "manual",
    }),
  );
}

async function benchServer(folder: string) {
  const ibid = await startIbid();
  try {
    const ana = await signUp(ibid.url);
    await ana.request("POST", "example", {});
    await ana.idle();
    const headers = { cookie: await cookieFor(ibid.url, ana.email) };
    const loadPage = async () => {
      const started = performance.now();
      const response = await fetch(`${ibid.url}/s/${ana.spaceId}/wiki/project-heron`, { headers, redirect: "manual" });
      if (!(await response.text()).includes("Key facts")) throw new Error(`The article answered ${response.status}.`);
      return performance.now() - started;
    };
    await loadPage();
    const files = Object.fromEntries((await findFiles(folder)).map(({ name, file }) => [name, readFileSync(file)]));
    const [started, memory] = [performance.now(), watchMemory(ibid.child.pid)];
    await ana.upload(files);
    const receipt = seconds(started);
    const latencies = [];
    for (; !(await ana.get("status")).idle; await sleep(400)) latencies.push(await loadPage());
    const at = (share: number) => latencies.sort((a, b) => a - b)[Math.ceil(latencies.length * share) - 1].toFixed(0);
    console.log(`ibid serve (${engine}): receipt ${receipt} s, idle after ${seconds(started)} s, peak ${memory()} MB.`);
    console.log(
      `  an article page meanwhile, ${latencies.length} loads: median ${at(0.5)} ms, p95 ${at(0.95)} ms, worst ${at(1)} ms`,
    );
    const unfinished = (await ana.list("sources")).filter(({ status }) => status !== "done" && status !== "skipped");
    if (unfinished.length > 0) throw new Error(`Not compiled: ${JSON.stringify(unfinished)}`);
  } finally {
    await ibid.dispose();
  }
}

export default async function (data: string) {
  const folder = [path.join(data, "rust-lang-minutes"), data].find(existsSync);
  await benchCommand(folder);
  await benchServer(folder);
}
