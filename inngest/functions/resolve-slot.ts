import type { Settings } from "@/lib/platform/settings";
import { resolveSlot as rule } from "@/lib/truth/model/resolve-slot";
import { type Definition, withinWorkLimits } from "../definition";
import { runWork } from "../run-work";

export const resolveSlot = (settings: Settings): Definition => ({
  options: { id: "resolve-slot", triggers: [{ event: "slot/disputed" }], ...withinWorkLimits(settings) },
  handler: ({ event, step }) => runWork(step, event.data, { rule }),
});
