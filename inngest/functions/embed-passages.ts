import type { Settings } from "@/lib/platform/settings";
import { embedPassages as embed } from "@/lib/search/vectors/store-vectors";
import { type Definition, withinWorkLimits } from "../definition";
import { runWork } from "../run-work";

export const embedPassages = (settings: Settings): Definition => ({
  options: { id: "embed-passages", triggers: [{ event: "passages/indexed" }], ...withinWorkLimits(settings) },
  handler: ({ event, step }) => runWork(step, event.data, { embed }),
});
