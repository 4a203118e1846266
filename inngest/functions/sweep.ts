import { openEmbedding } from "@/lib/search/vectors/store-vectors";
import { sweepEntities } from "@/lib/truth/model/sweep-entities";
import { sweepPredicates } from "@/lib/truth/model/sweep-predicates";
import { openSweeps, wakeLagging } from "@/lib/truth/open-sweeps";
import { type Definition, type Schedule, withinLimits } from "../definition";
import { runWork } from "../run-work";

export const sweep: Schedule = {
  options: { id: "sweep", triggers: [{ cron: "*/5 * * * *" }], retries: 3 },
  async handler({ step }) {
    await step.run("catch up", wakeLagging);
    await step.run("embed", openEmbedding);
    await step.run("fan out", openSweeps);
  },
};

/** At most two model calls, however large the space. */
export const sweepSpace = (): Definition => ({
  options: { id: "sweep-space", triggers: [{ event: "sweep/due" }], ...withinLimits("sweep") },
  handler: ({ event, step }) => runWork(step, event.data, { entities: sweepEntities, predicates: sweepPredicates }),
});
