import type { SettledClaim } from "@/lib/truth/load-settled";
import type { Section } from "../content";
import { plainBlocks } from "./plain-blocks";

export type Brief = {
  readonly spaceId: string;
  readonly title: string;
  readonly heading: string;
  readonly claims: readonly SettledClaim[];
  readonly previous?: Section;
};

/** A compiler's write stage: one section's prose, citing every claim of its brief. */
export type Writer = (brief: Brief) => Promise<Pick<Section, "blocks" | "plain" | "drafted">>;

export const writeInSourcesWords: Writer = async ({ claims, heading }) => ({ blocks: plainBlocks(claims, heading) });
