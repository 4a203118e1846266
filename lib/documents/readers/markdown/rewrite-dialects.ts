import type { KeepPicture } from "../draft";
import { rewriteMarks } from "./rewrite-marks";
import { definesPicture, rewriteFootnotes, rewriteLinks } from "./rewrite-references";
import { listVerbatim, maskVerbatim } from "./verbatim";

/**
 * Markdown of any editor as the Markdown that Ibid parses, and how many hidden elements were left out.
 * Code is left alone, and a file that needs nothing is not changed.
 */
export async function rewriteDialects(
  source: string,
  keepPicture: KeepPicture,
): Promise<{ markdown: string; hidden: number }> {
  const verbatim = listVerbatim(source);
  const definitions = verbatim.flatMap(({ name, from, to }) =>
    name === "LinkReference" ? source.slice(from, to) : [],
  );
  const masked = maskVerbatim(source, verbatim, (markdown) => (definesPicture(markdown) ? "" : markdown));
  // Most files have no HTML, and need not load its reader.
  const html = /<\/?[a-z]/i.test(masked.text) ? await import("./rewrite-html") : null;
  const { text, hidden } = html?.rewriteHtml(masked, keepPicture) ?? { text: masked.text, hidden: 0 };
  const marked = rewriteMarks(rewriteFootnotes(spaceHeadings(text)));
  return { markdown: masked.unmask(rewriteLinks(marked, definitions, masked, keepPicture)), hidden };
}

/** Older renderers took "##Pay" for a heading. With one mark it may be a tag, unless the file has such headings with more. */
function spaceHeadings(text: string): string {
  return /^#{2,6}\p{Lu}/mu.test(text) ? text.replace(/^#{1,6}(?=\p{Lu})/gmu, "$& ") : text;
}
