import { resolveSlot as rule } from "@/lib/truth/model/resolve-slot";
import { type Definition, withinLimits } from "../definition";
import { runWork } from "../run-work";

export const resolveSlot = (): Definition => ({
  options: { id: "resolve-slot", triggers: [{ event: "slot/disputed" }], ...withinLimits("resolve") },
  handler: ({ event, step }) => runWork(step, event.data, { rule }),
});
