// Time, memory and page latency while DATA/rust-lang-minutes (or DATA itself) compiles. Linux only.

import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sessionOf, signUp } from "../support/api";
import { engine, makeFolder, removeFolder, spawnIbid, startIbid } from "../support/ibid";
import { watchMemory } from "../support/memory";
import { checkCompiled, minutesIn, readFolder } from "../support/real-notes";
import { describeTimes, secondsSince, timePage } from "../support/timing";

const seconds = (since: number) => secondsSince(since).toFixed(1);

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

async function benchServer(folder: string) {
  const ibid = await startIbid();
  try {
    const ana = await signUp(ibid.url);
    await ana.request("POST", "example", {});
    await ana.idle();
    const headers = await sessionOf(ibid.url, ana.email);
    const loadPage = () => timePage(`${ibid.url}/s/${ana.spaceId}/wiki/project-heron`, headers, "Key facts");
    await loadPage();
    const files = await readFolder(folder);
    const [started, memory] = [performance.now(), watchMemory(ibid.child.pid)];
    await ana.upload(files);
    const receipt = seconds(started);
    const latencies = [];
    for (; !(await ana.get("status")).idle; await sleep(400)) latencies.push(await loadPage());
    console.log(`ibid serve (${engine}): receipt ${receipt} s, idle after ${seconds(started)} s, peak ${memory()} MB.`);
    console.log(`  an article page meanwhile, ${latencies.length} loads: ${describeTimes(latencies)}`);
    await checkCompiled(ana);
  } finally {
    await ibid.dispose();
  }
}

export default async function (data: string) {
  const folder = minutesIn(data);
  await benchCommand(folder);
  await benchServer(folder);
}
