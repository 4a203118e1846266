import { planExtraction } from "@/lib/claims/plan/plan-extraction";
import { renderSource } from "@/lib/documents/render-source";
import { indexPassages } from "@/lib/search/index/index-passages";
import { fetchSource } from "@/lib/sources/web/fetch-source";
import { type Definition, withinLimits } from "../definition";
import { runWork } from "../run-work";

/** Fetches and renders one source, makes it searchable, and fans its chunks out. */
export const readSource = (): Definition => ({
  options: {
    id: "read-source",
    triggers: [{ event: "source/received" }],
    ...withinLimits("read"),
  },
  handler: ({ event, step }) =>
    runWork(step, event.data, {
      fetch: fetchSource,
      render: renderSource,
      search: indexPassages,
      plan: planExtraction,
    }),
});
