import { upgradeAffordable } from "@/lib/claims/plan/held-sources";
import { checkStalePages } from "@/lib/sources/web/check-again";
import type { Schedule } from "../definition";

/** Both steps only queue work, and are safe to repeat. */
export const tendSources: Schedule = {
  options: { id: "tend-sources", triggers: [{ cron: "*/1 * * * *" }], retries: 3 },
  async handler({ step }) {
    await step.run("upgrade", () => upgradeAffordable());
    await step.run("refresh", checkStalePages);
  },
};
