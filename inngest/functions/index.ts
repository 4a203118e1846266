import type { Definition, Schedule } from "../definition";
import { compileWiki } from "./compile-wiki";
import { embedPassages } from "./embed-passages";
import { extractChunks } from "./extract-chunks";
import { readSource } from "./read-source";
import { resolveSlot } from "./resolve-slot";
import { sweep, sweepSpace } from "./sweep";
import { tendSources } from "./tend-sources";
import { archive, retention } from "./tidy";

/** Every job that an event starts. Both engines run exactly these, and the schedules. */
export function listDefinitions(): Definition[] {
  return [readSource, extractChunks, resolveSlot, sweepSpace, compileWiki, embedPassages].map((define) => define());
}

export const SCHEDULES: readonly Schedule[] = [tendSources, sweep, archive, retention];
