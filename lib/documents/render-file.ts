import { offThread } from "@/lib/platform/threads";
import type { Refusal } from "@/lib/sources/triage";
import { maxFileBytes } from "@/lib/sources/upload";
import { isGenerated } from "./generated";
import type render from "./render.thread";
import type { RenderedFile, RenderInput } from "./rendered";

export const GENERATED: Refusal = {
  refusal: "skipped",
  reason: "Ibid wrote this file in an export, so it is no evidence. Add the sources that it came from instead.",
};

/** Reads a file on another thread, under a cap on time and memory. */
export async function renderFile(file: Omit<RenderInput, "maxFileBytes">): Promise<RenderedFile | Refusal> {
  const result = await offThread<typeof render>("render", { ...file, maxFileBytes: maxFileBytes() });
  return "text" in result && isGenerated(result.text) ? GENERATED : result;
}
