import { toScript } from "@/lib/base/scripts";

/** Neighbouring characters that a file sets alike. A line break is "\n". */
export type TextRun = {
  readonly text: string;
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly struck?: boolean;
  readonly code?: boolean;
  readonly script?: "super" | "sub";
  /** Where it links to. */
  readonly href?: string;
  /** The address of the picture that it is. Its text then describes the picture, and may be empty. */
  readonly picture?: string;
  /** It is a form's own tick box, and not a character that somebody typed. */
  readonly isField?: boolean;
};

/** Text as a reader finds it in a file. A string is one run with no style. */
export type Rich = string | readonly TextRun[];

const STYLES = ["bold", "italic", "struck", "code", "script", "href", "isField"] as const;

export function toRuns(rich: Rich): readonly TextRun[] {
  return typeof rich === "string" ? [{ text: rich }] : rich;
}

export function tickBox(isTicked: boolean): TextRun {
  return { text: isTicked ? "☑ " : "☐ ", isField: true };
}

export function joinRich(parts: readonly Rich[], separator = ""): TextRun[] {
  return parts.flatMap((part, at) => (at > 0 ? [{ text: separator }, ...toRuns(part)] : toRuns(part)));
}

/** Joins runs that are alike, since programs cut words into many, and spells raised and lowered ones as such. */
export function mergeRuns(rich: Rich): TextRun[] {
  const merged: (TextRun & { text: string })[] = [];
  for (const run of toRuns(rich)) {
    const last = merged.at(-1);
    const isAlike =
      last && !last.picture && !run.picture && STYLES.every((key) => (last[key] || 0) === (run[key] || 0));
    if (isAlike) last.text += run.text;
    else if (run.text || run.picture) merged.push({ ...run });
  }
  return merged.map(({ script, ...run }, at) =>
    script && !run.picture ? { ...run, text: toScript(run.text, script, merged[at - 1]?.text ?? "") } : run,
  );
}

/** All its words, struck ones too. For deciding what a cell or a line is, never for what it says. */
export function wordsIn(rich: Rich): string {
  if (typeof rich === "string") return rich;
  return mergeRuns(rich)
    .map(({ text, picture }) => (picture ? "" : text))
    .join("");
}

export function isBlank(rich: Rich): boolean {
  return toRuns(rich).every(({ text, picture }) => !picture && !text.trim());
}

export function splitLines(rich: Rich): TextRun[][] {
  const lines: TextRun[][] = [[]];
  for (const run of toRuns(rich)) {
    for (const [at, text] of (run.picture ? [run.text] : run.text.split("\n")).entries()) {
      if (at > 0) lines.push([]);
      lines.at(-1)?.push({ ...run, text });
    }
  }
  return lines;
}
