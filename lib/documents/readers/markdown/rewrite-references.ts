import { toScript } from "@/lib/base/scripts";
import { tidy } from "../../markdown/flatten";
import type { KeepPicture } from "../draft";
import { decodeDataAddress } from "../html/decode-data-address";
import type { Masked } from "./verbatim";

const NOTE = /^ {0,3}\[\^([^\s[\]]{1,100})\]:[ \t]*/gm;
const NOTE_MARKS = /(?:\[\^[^\s[\]]{1,100}\])+|(?<![[^])\^\[((?:[^[\]]|\[[^[\]]*\]){1,2000})\](?![([])/g;
const DEFINITION = /^\[((?:[^\]\\]|\\.)+)\]:\s*(?:<([^<>]*)>|(\S+))/;
const PICTURE_REFERENCE = /(!\[([^[\]]*)\])(?:\[([^[\]]*)\]|(?![([]))/g;
const LINK_REFERENCE = /(?<![!\]])(\[((?:[^[\]]|\[[^[\]]*\](?=\()){1,1000})\])(?:\[([^[\]]*)\]|(?![([]))/g;
const PICTURE = /(!\[[^[\]]*\]\()([^\s()]+)/g;
/** A longer one is not repeated at each use. */
const LONGEST_ADDRESS = 2000;

/** A footnote's references become raised numbers, and its note a paragraph that opens with the same. */
export function rewriteFootnotes(markdown: string): string {
  const defined = new Set([...markdown.matchAll(NOTE)].map(([, label = ""]) => label));
  const numbers = new Map<string, string>();
  let last = 0;
  const numberOf = (label: string): string => {
    if (/^\d+$/.test(label)) return label;
    if (!numbers.has(label)) {
      do last++;
      while (defined.has(String(last)));
      numbers.set(label, String(last));
    }
    return numbers.get(label) ?? "";
  };
  const raise = (labels: readonly string[]): string => toScript(labels.map(numberOf).join(","), "super", "");
  const inlineNotes: string[] = [];
  const marked = markdown.replace(NOTE_MARKS, (marks, note: string | undefined, at: number) => {
    if (note) {
      const mark = raise([`inline ${at}`]);
      inlineNotes.push(`\n\n${mark} ${note}`);
      return mark;
    }
    const labels = marks.slice(2, -1).split("][^");
    const opensNote =
      markdown[at + marks.length] === ":" && /(?:^|\n) {0,3}$/.test(markdown.slice(Math.max(0, at - 5), at));
    return !opensNote && labels.every((label) => defined.has(label) || /^\d{1,3}$/.test(label)) ? raise(labels) : marks;
  });
  const noted = marked.replace(
    NOTE,
    (_, label: string, at: number) => `${marked[at - 2] === "\n" ? "" : "\n"}${raise([label])} `,
  );
  return noted + inlineNotes.join("");
}

/** Links and pictures get the addresses that are defined elsewhere, and a picture that the file holds is kept. */
export function rewriteLinks(
  markdown: string,
  definitions: readonly string[],
  { mask, unmask }: Masked,
  keepPicture: KeepPicture,
): string {
  const keyOf = (label: string): string => tidy(unmask(label)).toLowerCase();
  const addresses = new Map(
    definitions.toReversed().map((definition) => {
      const [, label = "", bracketed, bare = ""] = DEFINITION.exec(definition) ?? [];
      return [keyOf(label), bracketed?.replaceAll(" ", "%20") ?? bare];
    }),
  );
  const resolve = (written: string, words: string, inside: string, label: string | undefined): string => {
    const key = keyOf(label || inside);
    let address = addresses.get(key);
    if (address && words.startsWith("!") && isHeldPicture(address)) {
      address = keepPicture(decodeDataAddress(address));
      addresses.set(key, address);
    }
    return address && address.length <= LONGEST_ADDRESS ? `${words}(${mask(address)})` : written;
  };
  const shown = markdown.replace(PICTURE, (picture, opening: string, masked: string) => {
    const address = unmask(masked).replace(/^<|>$/g, "");
    return isHeldPicture(address) ? opening + mask(keepPicture(decodeDataAddress(address))) : picture;
  });
  return addresses.size === 0 ? shown : shown.replace(PICTURE_REFERENCE, resolve).replace(LINK_REFERENCE, resolve);
}

const isHeldPicture = (address: string): boolean => /^data:image\//i.test(address);

/** A definition that holds a picture's bytes is no text, and is not stored as such. */
export function definesPicture(definition: string): boolean {
  const [, , bracketed, bare = ""] = DEFINITION.exec(definition) ?? [];
  return isHeldPicture(bracketed ?? bare);
}
