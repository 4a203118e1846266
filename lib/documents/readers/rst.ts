import type { RenderInput } from "../rendered";
import { decodeText } from "./decode-text";
import type { Draft } from "./draft";
import { writePlainText } from "./write-plain-text";

const LITERAL_BLOCK =
  /^(\.\. (?:code|code-block|sourcecode)::.*|(?!\.\. ).*::)\n(?:[ \t]+:.*\n)*\n((?:[ \t].*\n|\n)+)/gm;

/** reStructuredText is read as plain text, once the marks that would garble a sentence are gone. */
export function read(input: RenderInput): Draft {
  const text = `${decodeText(input)}\n`
    .replace(LITERAL_BLOCK, (_, lead: string, code: string) => {
      const sentence = lead.startsWith("..") ? "" : `${lead.slice(0, -1)}\n\n`;
      return `${sentence}\`\`\`\n${code.trimEnd()}\n\`\`\`\n\n`;
    })
    .replace(/`([^`<]{1,200}?)\s<(https?:[^>\s]{1,2000})>`__?/g, "[$1]($2)")
    .replace(/:[\w:-]{1,30}:(?=`)/g, "")
    .replace(/^:([\w -]{1,30}):(?= )/gm, "$1:")
    .replace(/^#\. /gm, "1. ");
  return { parts: [{ markdown: writePlainText(text) }] };
}
