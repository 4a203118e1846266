import { markdownParser } from "../../markdown/blocks";

export type Verbatim = { readonly name: string; readonly from: number; readonly to: number };

/** Text in which each stretch that no rewriting may touch is a number between two NULs, which no text file has. */
export type Masked = {
  readonly text: string;
  readonly mask: (markdown: string, isBlock?: boolean) => string;
  readonly unmask: (text: string) => string;
};

const VERBATIM = /^(?:InlineCode|FencedCode|CodeBlock|Escape|URL|Autolink|WikiLink|LinkReference)$/;
const BLOCK_MARK = "\0#";

/** Code, escapes and addresses, in order. */
export function listVerbatim(source: string): Verbatim[] {
  const found: Verbatim[] = [];
  markdownParser.parse(source).iterate({
    enter: ({ name, from, to }) => {
      // The parser takes a footnote of one word for a link's definition.
      if (name === "LinkReference" && source.startsWith("[^", from)) return false;
      if (VERBATIM.test(name)) found.push({ name, from, to });
      return !VERBATIM.test(name);
    },
  });
  return found;
}

/** `keep` gives what comes back in place of a stretch. */
export function maskVerbatim(
  source: string,
  verbatim: readonly Verbatim[],
  keep: (markdown: string) => string,
): Masked {
  const kept: string[] = [];
  const unmask = (text: string): string =>
    text
      .split("\0")
      .map((piece, at) => (at % 2 === 0 ? piece : kept[Number(piece.replace("#", ""))]))
      .join("");
  const mask = (markdown: string, isBlock = false): string =>
    `${isBlock ? BLOCK_MARK : "\0"}${kept.push(unmask(markdown)) - 1}\0`;
  const pieces = verbatim.map(({ name, from, to }, at) => {
    const isBlock = /^(?:FencedCode|CodeBlock|LinkReference)$/.test(name);
    return source.slice(verbatim[at - 1]?.to ?? 0, from) + mask(keep(source.slice(from, to)), isBlock);
  });
  return { text: pieces.join("") + source.slice(verbatim.at(-1)?.to ?? 0), mask, unmask };
}

export function isMaskedBlock(text: string): boolean {
  return text.startsWith(BLOCK_MARK);
}
