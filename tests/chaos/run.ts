// `npm run chaos -- [--seed N] [--faults N] [--engine embedded|inngest]`. See docs/failures.md.
import { parseArgs } from "node:util";
import { groupBy } from "@/lib/base/collections";
import { runOnContainedInngest } from "../support/contain";
import { engine } from "../support/ibid";
import { runChaos } from "./run-chaos";

const option = (value?: string) => ({ type: "string", default: value }) as const;
const { values } = parseArgs({ options: { seed: option("1"), faults: option("100"), engine: option() } });
const [seed, faults] = [Number(values.seed), Number(values.faults)];
if (!Number.isInteger(seed) || !(faults >= 1) || ![undefined, "embedded", "inngest"].includes(values.engine)) {
  console.error("Give a whole number for --seed and --faults, and embedded or inngest for --engine.");
  process.exit(1);
}

let isSound = true;
if (engine === "inngest" || values.engine !== "inngest") {
  console.log(`\n== ${faults} faults on the ${engine} engine, seed ${seed}`);
  const report = await runChaos({ engine, seed, faults, say: console.log });
  const counts = (part: string) => report.undisturbed.reduce((sum, space) => sum + space[part].length, 0);
  console.log(`Each round: ${["sources", "claims", "articles"].map((part) => `${counts(part)} ${part}`).join(", ")}`);
  for (const [name, { length }] of groupBy(report.faults.sort(), (name) => name)) console.log(`  ${length} ${name}`);
  console.log(`${report.calls} model calls, ${report.repeats} of them paid twice. Most at once:`, report.most);
  console.log(report.violations.join("\n") || "Every invariant held.");
  isSound = report.violations.length === 0;
}
if (engine !== "inngest" && values.engine !== "embedded") {
  const result = runOnContainedInngest();
  isSound &&= result ?? values.engine !== "inngest";
}
process.exit(isSound ? 0 : 1);
