import { applyRetention } from "@/lib/platform/retention";
import { archiveWork } from "@/lib/platform/work/archive-work";
import { isStopping } from "@/lib/platform/work/drain";
import type { Schedule } from "../definition";

/** What is left after this long waits for the next run. */
const RUN_MS = 10_000;

export const archive: Schedule = {
  options: { id: "archive-work", triggers: [{ cron: "*/1 * * * *" }], retries: 3 },
  handler: ({ step }) => step.run("archive", () => inPasses(archiveWork)),
};

export const retention: Schedule = {
  options: { id: "apply-retention", triggers: [{ cron: "*/60 * * * *" }], retries: 3 },
  handler: ({ step }) => step.run("delete", () => inPasses(applyRetention)),
};

async function inPasses(pass: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + RUN_MS;
  while ((await pass()) && Date.now() < deadline && !isStopping());
}
