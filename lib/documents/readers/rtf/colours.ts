import { blendsIn, PAPER } from "../word/blends-in";
import type { Formatting } from "./formatting";
import { findGroups, findParam, type Group, isGroup, listGroups } from "./parse-rtf";

/** A document's table of colours, and the colour of its pages unless something floats on them. */
export type Colours = { readonly table: readonly (string | undefined)[]; readonly paper: string | undefined };

const CHANNELS = ["red", "green", "blue"];

export function readColours(root: Group): Colours {
  const table: (string | undefined)[] = [];
  let channels: number[] = [];
  for (const item of findGroups(root, "colortbl")[0]?.items ?? []) {
    if (typeof item !== "string") {
      if (!isGroup(item) && CHANNELS.includes(item.word)) channels[CHANNELS.indexOf(item.word)] = item.param ?? 0;
      continue;
    }
    for (const _end of item.matchAll(/;/g)) {
      table.push(channels.length > 0 ? Buffer.from(channels).toString("hex") : undefined);
      channels = [];
    }
  }
  return { table, paper: hasFloats(root) ? undefined : PAPER };
}

function hasFloats(group: Group): boolean {
  const isFloat = /^(?:shp|shpgrp|do|background)$/.test(group.name ?? "") || findParam(group, "absw") !== undefined;
  return isFloat || listGroups(group).some(hasFloats);
}

/** A cell's fill may be described after its text, so it is not known. */
export function isCamouflaged({ look, layout }: Formatting, { table, paper }: Colours): boolean {
  if (!(look.colour ?? layout.style?.look.colour)) return false;
  const { colour = 0, highlight, shading, hasEffect } = { ...layout.style?.look, ...look };
  const paragraph = { ...layout.style?.layout, ...layout };
  const fill = highlight || shading || paragraph.shading;
  const ground = fill ? table[fill] : layout.depth ? undefined : paper;
  return !hasEffect && !paragraph.hasPattern && blendsIn(table[colour], ground);
}
