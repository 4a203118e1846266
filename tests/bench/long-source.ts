// One document from upload to an idle space, and another ten times as long.
import { signUp } from "../support/api";
import { startIbid } from "../support/ibid";
import { watchMemory } from "../support/memory";

const SECTIONS = Number(process.env.SECTIONS ?? 200);

const makeLog = (sections: number) =>
  `# Test log\n\n${Array.from({ length: sections }, (_, part) => {
    const lines = Array.from(
      { length: 9 },
      (_, step) => `The rig passed check ${part * 9 + step} with the cover off, and the operator signed the sheet.`,
    );
    return `## Board KX-${part}\n\nThe KX-${part} budget is ${part + 5}k. ${lines.join(" ")}`;
  }).join("\n\n")}`;

async function measure(sections: number) {
  const ibid = await startIbid();
  try {
    const ana = await signUp(ibid.url);
    await ana.compile({ "warm.md": "Heron runs in Oslo." });
    const [started, memory] = [performance.now(), watchMemory(ibid.child.pid)];
    const [{ id }] = await ana.compile({ "log.md": makeLog(sections) });
    const figures = { seconds: (performance.now() - started) / 1000, megabytes: memory() };
    const { status, reason } = await ana.get(`sources/${id}`);
    if (status !== "done") throw new Error(`${status}: ${reason}`);
    return figures;
  } finally {
    await ibid.dispose();
  }
}

export default async function () {
  const [short, long] = [await measure(SECTIONS), await measure(SECTIONS * 10)];
  const growth = (unit: keyof typeof short) =>
    `${short[unit].toFixed(1)} → ${long[unit].toFixed(1)} ${unit} (${(long[unit] / short[unit]).toFixed(1)}×)`;
  console.log(`${SECTIONS * 10} and ${SECTIONS * 100} sentences: ${growth("seconds")}, ${growth("megabytes")}`);
}
