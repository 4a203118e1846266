/** A line's quotation marks and indent, its bullet, its box, and its words. */
const BOXED_LINE = /^([ \t>]*)((?:[-*+]|\d{1,9}[.)]) +)?([☐□◻⬜☑☒]\ufe0f?|\[[ xX]\](?= ))[ \t]*(\S.*)/u;
export const ANY_BOX = /[☐□◻⬜☑☒]|\[[ xX]\]/u;

/** Markdown in which each line that opens with a typed box is a task. A line of several boxes is a question's answers. */
export function writeTypedBoxes(markdown: string): string {
  const lines = markdown.split("\n");
  return lines
    .map((line, at) => {
      const [, indent = "", bullet, box, words = ""] = BOXED_LINE.exec(line) ?? [];
      if (!box || (bullet && box.startsWith("[")) || ANY_BOX.test(words)) return line;
      const task = `${indent}${bullet ?? "- "}[${/[☑☒xX]/u.test(box) ? "x" : " "}] ${words}`;
      // The next line would otherwise be more of the task, and share its state.
      const next = lines[at + 1] ?? "";
      const isFollowed = !bullet && /^\S/.test(next) && !BOXED_LINE.test(next);
      return isFollowed ? `${task}\n${indent.trimEnd()}` : task;
    })
    .join("\n");
}
