import type { Cue } from "./assign-speakers";

/** No screen shows more lines at once. */
const MAX_SHOWN = 4;

/** Live captions scroll or grow, so that a cue shows the end of the one before again. Elsewhere a repeat was said twice. */
export function dropRolledLines(cues: readonly Cue[]): readonly Cue[] {
  const fresh = cues.map((cue, at) => findFresh(cue, cues[at - 1]));
  const rolled = fresh.filter((lines) => lines !== null);
  if (rolled.filter(({ length }) => length > 0).length < 2 || rolled.length < (cues.length - 1) / 2) return cues;
  return cues.map((cue, at) => ({ ...cue, lines: fresh[at] ?? cue.lines })).filter(({ lines }) => lines.length > 0);
}

/** What a cue adds to the one before. Null if it repeats nothing. */
function findFresh({ voice, lines }: Cue, before?: Cue): string[] | null {
  if (!before || before.voice !== voice) return null;
  const shown = lines.join("\n");
  for (let count = Math.min(before.lines.length, MAX_SHOWN); count > 0; count--) {
    const kept = before.lines.slice(-count).join("\n");
    if (`${shown} `.startsWith(`${kept} `) || shown.startsWith(`${kept}\n`))
      return shown.slice(kept.length).trim().split("\n").filter(Boolean);
  }
  return null;
}
