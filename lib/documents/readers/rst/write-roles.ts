import { toScript } from "@/lib/base/scripts";
import { writeInline } from "../../markdown/write";

/** An escaped space around a role joins it to its neighbours, as in `H\ :sub:`2`\ O`. */
const ROLE = /(?:\\ )?(?::([\w:-]{1,30}):`([^`]{1,2000})`|(?<!`)`([^`\s][^`]{0,200})`:([\w-]{1,30}):)(?:\\ )?/g;
const OWN_ROLE = /^[ \t]*\.\. role:: *([\w-]+)(?:\(([\w-]+)\))?(?:\n[ \t]+:class: *(.*))?/gm;
const SUBSTITUTION = /^[ \t]*\.\. \|([^|\n]+)\| +(replace|unicode|image):: *(.*)((?:\n[ \t]+\S.*)*)/gm;
const STRUCK = /\b(?:strike(?:-?through|out|d)?|struck|del(?:eted)?|line-through)\b|^s$/;
const LONGEST_SUBSTITUTION = 500;

/** "Title <path>", or a path alone. */
export function linkTo(target: string): string {
  const [, title, path] = /^(.+?)\s*<(.+)>$/s.exec(target) ?? [];
  return `[${title ?? target}](${(path ?? target).replaceAll(" ", "%20")})`;
}

/** `options` are the lines under the directive. */
export function writeImage(address: string, options: string): string {
  return writeInline([{ text: /^[ \t]+:alt: *(.*)/m.exec(options)?.[1] ?? "", picture: address.trim() }]);
}

/** Gives the function that rewrites inline marks, with the roles and substitutions that a document defines. */
export function roleWriterOf(document: string, mask: (markdown: string) => string): (text: string) => string {
  const meanings = new Map(
    [...document.matchAll(OWN_ROLE)].map(([, name = "", base, classes]) => [name, base ?? classes ?? name]),
  );
  const substitutions = new Map(
    [...document.matchAll(SUBSTITUTION)].map(([, name = "", kind, argument = "", rest = ""]) => {
      if (kind === "image") return [name, mask(writeImage(argument, rest))];
      return [name, kind === "unicode" ? decodeCodes(argument) : argument + rest.replace(/\s+/g, " ")];
    }),
  );
  const substitute = (written: string, name: string): string => {
    const text = substitutions.get(name);
    return text !== undefined && text.length <= LONGEST_SUBSTITUTION ? text : written;
  };
  const writeRole = (name: string, words: string, before: string): string => {
    const meaning = meanings.get(name) ?? name;
    if (/^sup(?:erscript)?$/.test(meaning)) return toScript(words, "super", before);
    if (/^sub(?:script)?$/.test(meaning)) return toScript(words, "sub", before);
    if (STRUCK.test(meaning)) return `~~${words.replace(/\s+/g, " ")}~~`;
    if (name === "doc") return linkTo(words);
    return /^([^<]+?)\s<[^>]+>$/.exec(words)?.[1] ?? `\`${words}\``;
  };
  return (text) =>
    text
      .replace(/(?<!\.\. )(?:\\ )?\|([^|\s][^|\n]{0,100})\|(?:__?)?(?:\\ )?/g, substitute)
      .replace(
        ROLE,
        (
          _,
          name: string | undefined,
          words: string | undefined,
          early: string,
          late: string,
          at: number,
          all: string,
        ) => writeRole(name ?? late, words ?? early, all[at - 1] ?? ""),
      )
      .replace(/`([^`<]{1,200}?)\s<(https?:[^>\s]{1,2000})>`__?/g, "[$1]($2)")
      .replace(/(?<!`)`([^`\s][^`]{0,200})`__?(?!\w)/g, "$1");
}

function decodeCodes(codes: string): string {
  const decode = (code: string): string => {
    const hex = /^(?:0?x|\\?u\+?|\\x|&#x)([\da-f]+);?$/i.exec(code)?.[1];
    const point = hex ? Number.parseInt(hex, 16) : Number(code);
    return Number.isInteger(point) && point > 0 && point <= 0x10ffff ? String.fromCodePoint(point) : code;
  };
  return (codes.split(" .. ")[0] ?? "").split(" ").map(decode).join("");
}
