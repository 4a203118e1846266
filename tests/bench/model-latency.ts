// How near Ibid keeps a model of fixed latency to the most that its limits allow, under each engine.
import { setTimeout as sleep } from "node:timers/promises";
import { limitsOf } from "@/lib/platform/work/limits";
import { signUp } from "../support/api";
import { runOnContainedInngest } from "../support/contain";
import { DUTIFUL } from "../support/dutiful-model";
import { engine, startIbid } from "../support/ibid";
import { inventName } from "../support/invent-name";
import { startModelStub } from "../support/model-stub";
import { checkCompiled } from "../support/real-notes";
import { secondsSince } from "../support/timing";

const [DOCUMENTS, LATENCY_SECONDS] = [100, 0.5];

const about = (name: string) => `${name} is a label printer. ${name} has a quiet fan. ${name} prints on linen.`;

export default async function () {
  const stub = await startModelStub();
  for (const [name, answer] of Object.entries(DUTIFUL))
    stub.script[name] = (input) => sleep(LATENCY_SECONDS * 1000, answer(input));
  const ibid = await startIbid({ OPENAI_BASE_URL: stub.url });
  try {
    const ana = await signUp(ibid.url);
    await ana.compile({ "warm.md": about("Heron") });
    Object.assign(stub, { calls: [], mostInFlight: 0 });
    const names = Array.from({ length: DOCUMENTS }, (_, at) => inventName(at));
    const started = performance.now();
    await ana.compile(Object.fromEntries(names.map((name) => [`${name}.md`, about(name)])));
    const seconds = secondsSince(started);
    await checkCompiled(ana);
    const { perUser } = limitsOf("extract");
    const ideal = (stub.calls.length * LATENCY_SECONDS) / perUser;
    console.log(`${engine}: ${stub.calls.length} calls, ${perUser} at once, would take ${ideal.toFixed(1)} s at best.`);
    console.log(`  Took ${seconds.toFixed(1)} s: ${(seconds / ideal).toFixed(2)}×`);
    for (const name of new Set(stub.calls.map((call) => call.name))) {
      const calls = stub.callsTo(name);
      const [from, to] = [calls[0].at, calls.at(-1).closedAt].map(
        (at) => (at - performance.timeOrigin - started) / 1000,
      );
      console.log(`  ${calls.length} ${name}, from ${from.toFixed(1)} to ${to.toFixed(1)} s`);
    }
    if (stub.mostInFlight > perUser) throw new Error(`${stub.mostInFlight} calls were open at once.`);
  } finally {
    await Promise.all([ibid.dispose(), stub.close()]);
  }
  if (engine !== "inngest" && runOnContainedInngest() === false) process.exitCode = 1;
}
