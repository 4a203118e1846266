import { configuredCompiler, settings } from "@/lib/platform/settings";

/** Whether there is a model, and it is to be asked what is the same and what has changed. */
export function isJudging(): boolean {
  return configuredCompiler() === "model" && settings().IBID_TRUTH === "on";
}
