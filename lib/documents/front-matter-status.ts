import { capitalise } from "@/lib/base/format";
import { findFrontMatter } from "./markdown/blocks";
import type { Paragraph } from "./paragraph";

const FATE =
  /^(?:(status): *["']?(?=super[sc]ed|replaced|deprecated|amended|rejected)|(supersede[sd](?:[ _-]by)?|amend(?:s|ed[ _-]by)): *["']?)(.+?)["']? *$/gim;

/** The lines of front matter that say what became of a decision record, as sentences. Its other fields are only metadata. */
export function listFateLines(text: string): Paragraph[] {
  return [...text.slice(0, findFrontMatter(text)?.end ?? 0).matchAll(FATE)].map(
    ({ 0: line, 1: status, 2: verb = "", 3: value = "", index: start }) => {
      const span = { start, end: start + line.length };
      const words = `${capitalise(verb.replace(/[_-]/, " "))} ${value.replace(/\]\([^)]*\)|[[\]]/g, "")}`.trim();
      return { ...span, headings: [], depth: 0, sentences: [{ ...span, text: status ? `Status: ${words}` : words }] };
    },
  );
}
