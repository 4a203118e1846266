import { hashId } from "@/lib/base/ids";
import type { Strategy } from "@/lib/platform/generated/enums";
import { versionOf } from "@/lib/platform/model/ask-model";
import { type Compiler, configuredCompiler, settings } from "@/lib/platform/settings";
import { SUMMARIZE } from "../model/extract-by-summary";
import { EXTRACT } from "../model/extract-prompt";

/** Raise it when the extractive rules change, and sources read by the old ones are offered for reprocessing. */
const EXTRACTIVE_VERSION = 4;
/** Under `auto`, a source with more chunks than this is condensed first. */
const LONG_SOURCE = 8;

/** How a source is read. `recipe` changes with the compiler, its version, a model or a prompt. */
export type Method = {
  readonly compiler: Compiler;
  readonly strategy: Exclude<Strategy, "auto">;
  readonly recipe: string;
};

/** A function that gives a source its method, under today's settings. */
export function methodChooser(compiler: Compiler = configuredCompiler()): (asked: Strategy, chunks: number) => Method {
  if (compiler === "extractive")
    return () => ({ compiler, strategy: "chunked", recipe: `extractive ${EXTRACTIVE_VERSION}` });
  const recipes = { chunked: versionOf(EXTRACT), summarize: hashId(versionOf(EXTRACT), versionOf(SUMMARIZE)) };
  return (asked, chunks) => {
    // Condensing loses detail, so it is chosen unasked only where a cheaper model does it.
    const isWorthIt = chunks > LONG_SOURCE && settings().IBID_SUMMARY_MODEL !== undefined;
    const strategy = asked !== "auto" ? asked : isWorthIt ? "summarize" : "chunked";
    return { compiler, strategy, recipe: recipes[strategy] };
  };
}
