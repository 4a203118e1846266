import { splitWhere } from "@/lib/base/collections";
import type { Voice } from "../draft";
import type { Attribution, Quoting } from "./attribution";
import type { BodyLine } from "./body-line";
import { findHeaderBlock } from "./find-header-block";
import { findNotices } from "./find-notices";
import { findSignature } from "./find-signature";
import { findWroteLine } from "./find-wrote-line";

/** Neighbouring lines of one writer. `depth` is how many replies back they lie. */
export type Passage = { readonly voice: Voice | "silent"; readonly depth: number; readonly lines: BodyLine[] };

const LOOK_AHEAD = 40;

/** A mail's body divided among those who wrote it. What nobody says, such as a banner or a signature, is silent. */
export function splitThread(lines: readonly BodyLine[], mail: Quoting): Passage[] {
  // Who holds each depth of ">", so that an answer between two quotes returns to its writer.
  const voices: Voice[] = [{ speaker: mail.sender || undefined, written: true }];
  const passages: Passage[] = [];
  let silentUpTo = 0;
  let lastDepth = 0;
  for (const [index, line] of lines.entries()) {
    const { depth, words, content } = line;
    const found = index >= silentUpTo && words ? findAttribution(lines, index, depth > lastDepth, mail) : null;
    if (found) {
      voices.length = found.depth;
      voices[found.depth] = toVoice(found);
      silentUpTo = index + found.length;
    }
    if (words) lastDepth = index < silentUpTo ? voices.length - 1 : depth;
    voices[depth] ??= toVoice({ speaker: "", date: null });
    const voice = index < silentUpTo ? "silent" : voices[depth];
    const open = passages.at(-1);
    const isGap = !words && typeof content !== "object";
    if (open && (isGap || (open.voice === voice && open.depth === depth))) open.lines.push(line);
    else passages.push({ voice, depth, lines: [line] });
  }
  return passages.flatMap(setApartUnsaid);
}

function toVoice({ speaker, date }: Omit<Attribution, "length">): Voice {
  return { speaker: speaker || undefined, written: true, repeated: { date } };
}

/** With the depth at which the message that it introduces lies. */
function findAttribution(
  lines: readonly BodyLine[],
  index: number,
  isQuoteStart: boolean,
  mail: Quoting,
): (Attribution & { readonly depth: number }) | null {
  const ahead = lines.slice(index, index + LOOK_AHEAD);
  const depth = ahead[0]?.depth ?? 0;
  const end = ahead.findIndex((line) => line.words && line.depth !== depth);
  const level = ahead.slice(0, end === -1 ? undefined : end).map(({ words }) => words.slice(0, 2000));
  const isQuoteAfter = (length: number): boolean =>
    (ahead.slice(length).find(({ words }) => words)?.depth ?? 0) > depth;
  const found = findHeaderBlock(level, isQuoteStart, mail) ?? findWroteLine(level, isQuoteAfter, mail);
  if (!found) return null;
  // A forwarded message that opens with a quote of its own has no ">" before its other lines.
  const isHeaders = !/[:：]$/.test(level[found.length - 1] ?? "");
  const goesOn = isHeaders && ahead.slice(found.length).some((line) => line.words && line.depth === depth);
  return { ...found, depth: isQuoteAfter(found.length) && !goesOn ? depth + 1 : depth };
}

function setApartUnsaid(passage: Passage): Passage[] {
  const { voice, lines } = passage;
  if (voice === "silent") return [passage];
  const notices = findNotices(lines);
  const signature = findSignature(lines, voice.speaker ?? "", notices);
  const isUnsaid = (index: number): boolean => notices.has(index) || signature.has(index);
  // A table is shown in one piece, so it is silent only if all its rows are. A gap goes with what is above it.
  const pieces = splitWhere([...lines.entries()], ([, { words, content }], [, before]) =>
    typeof content === "object" ? content !== before.content : words !== "",
  ).map((piece) => ({
    lines: piece.map(([, line]) => line),
    isSilent: piece.every(([index, { words }], at) => isUnsaid(index) || (at > 0 && !words)),
  }));
  return splitWhere(pieces, (one, before) => one.isSilent !== before.isSilent).map((some) => ({
    ...passage,
    voice: some[0]?.isSilent ? "silent" : voice,
    lines: some.flatMap((piece) => piece.lines),
  }));
}
