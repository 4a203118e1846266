import { hashId } from "./ids";

const MAX_LENGTH = 56;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** An address and file name for a title, in any script. Slugs never differ by case or Unicode form alone. */
export function slugify(title: string): string {
  const words = title
    .normalize("NFKC")
    .toUpperCase()
    .toLowerCase()
    .normalize("NFC")
    .replace(/(?<=\p{L}\+*)\+(?!\p{L})/gu, "-plus")
    .replace(/(?<=\p{L})#(?![\p{L}\p{N}])/gu, "-sharp")
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const letters = [...(words ?? ["page"]).join("-")];
  const cut = letters.slice(0, MAX_LENGTH).join("");
  const slug = letters.length > MAX_LENGTH ? cut.replace(/-[^-]*$/, "") : cut;
  return WINDOWS_DEVICE.test(slug) ? `${slug}-page` : slug;
}

/** Adds a free slug to `taken` and returns it. `identity` tells apart titles that spell alike. */
export function takeSlug(taken: Set<string>, title: string, identity: string): string {
  const plain = slugify(title);
  let slug = plain;
  for (let round = 0; taken.has(slug); round++) slug = `${plain}-${hashId(identity, round).slice(0, 6)}`;
  taken.add(slug);
  return slug;
}
