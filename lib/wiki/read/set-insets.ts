import type { Inset } from "@/lib/documents/paragraph";
import type { PagePicture } from "@/lib/documents/pictures/to-page-picture";
import type { Run } from "./page";

/** Some words with their insets back in place, each parted from a word beside it by a space. */
export function setInsets(
  text: string,
  insets: readonly Inset[],
  runsOf: (words: string) => Run[],
  pictureAt: (address: string) => PagePicture | undefined,
): Run[] {
  const runs: Run[] = [];
  let from = 0;
  for (const { at, text: words, struck, picture } of insets) {
    runs.push(...runsOf(text.slice(from, at)));
    if (/[^\s(\p{Sc}]$/u.test(runs.at(-1)?.text ?? "") || runs.at(-1)?.picture) runs.push({ text: " " });
    runs.push({ text: words, struck, picture: picture ? pictureAt(picture) : undefined });
    if (/^[^\s,.;:!?)]/.test(text.slice(at, at + 1))) runs.push({ text: " " });
    from = at;
  }
  return [...runs, ...runsOf(text.slice(from))];
}
