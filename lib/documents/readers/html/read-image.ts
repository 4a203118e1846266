import { get as findEmoji } from "node-emoji";
import { tidy } from "../../markdown/flatten";
import type { TextRun } from "../../markdown/rich";
import type { KeepPicture } from "../draft";
import { decodeDataAddress } from "./decode-data-address";
import { classesOf, type HtmlElement, isElement, listMatches, textIn } from "./element";
import { pixelsOf } from "./is-hidden";

export type PictureOptions = {
  /** Keeps the pictures that the page holds itself. Without it they are left out. */
  readonly keepPicture?: KeepPicture;
  /** The address by which to show any other, or nothing to leave it out. Without it they are kept as written. */
  readonly findPicture?: (address: string) => string | undefined;
};

/** By the names that Confluence, Jira, GitHub and the common icon fonts give them. */
const STATES: readonly (readonly [RegExp, string])[] = [
  [/^(?:(?:square-check|check-square|check-?box(?:-checked)?)(?:-o|-fill)?)$/, "☑"],
  [/^(?:square-o|check-box-outline-blank|(?:checkbox-)?unchecked)$/, "☐"],
  [
    /^(?:(?:green|circle|heavy|white)-)?(?:tick|check(?:-?mark)?|checked|done|approve|success|yes|ok|\/)(?:-circle|-lg)?(?:-o|-fill)?$/,
    "✅",
  ],
  [
    /^(?:(?:red|circle)-)?(?:cross(?:-mark)?|error|times|x-?mark|x|cancel|close|remove|no|fail(?:ed|ure)?)(?:-circle|-lg)?(?:-o|-fill)?$/,
    "❌",
  ],
  [/^(?:warning|alert|exclamation-triangle|triangle-exclamation|!)(?:-fill)?$/, "⚠️"],
  [/^(?:thumbs-up|y)$/, "👍"],
  [/^(?:thumbs-down|n)$/, "👎"],
  [/^(?:question|help-16|\?)$/, "❓"],
];
const ICON_CLASS = /^(?:fa|bi|mdi|icon|glyphicon|octicon|lucide|emoticon|aui-iconfont)-(.+)/;
const EMOJI = /^(?:\p{Extended_Pictographic}|\p{Regional_Indicator}|[✓✗✘☐☒])[^\p{L}\d\s]*$/u;
/** In pixels. */
const LARGEST_ICON = 32;
const LARGEST_SPACER = 3;

function findState(names: readonly (string | undefined)[]): string | undefined {
  for (const name of names) {
    const plain = name
      ?.toLowerCase()
      .replace(/^[(:]|[):]$/g, "")
      .replace(/[_ ]/g, "-");
    const state = plain && STATES.find(([pattern]) => pattern.test(plain))?.[1];
    if (state) return state;
  }
  return undefined;
}

function listIconNames(element: HtmlElement): (string | undefined)[] {
  return classesOf(element).map((name) => ICON_CLASS.exec(name)?.[1]);
}

/** What an icon font draws for an element, where that is a state. Undefined for an element that is no icon. */
export function readIcon(element: HtmlElement): string | undefined {
  if (!/^(?:i|span|em)$/.test(element.name) || !element.attributes.class || element.children.some(isElement))
    return undefined;
  const text = textIn(element).trim();
  // Google's fonts draw the icon in place of its name, and Atlassian's in place of its description.
  if (/\bmaterial-(?:icons|symbols)/.test(element.attributes.class)) return findState([text]) ?? "";
  return !text || classesOf(element).includes("aui-icon") ? findState(listIconNames(element)) : undefined;
}

/** An `img` or `svg` as a picture, as the character or word that it stands for, or as nothing. */
export function readImage(element: HtmlElement, options: PictureOptions): TextRun | undefined {
  const { name, attributes, look, source } = element;
  const [title] = listMatches(element, (inner) => inner.name === "title");
  const text = tidy(attributes.alt || attributes["aria-label"] || textIn(title));
  const address = findAddress(listMatches(element, (inner) => inner.name === "image")[0] ?? element);
  const sizes = ["width", "height"]
    .map((side) => look.style.get(side) ?? attributes[side] ?? "")
    .map((size) => (size.endsWith("%") ? Number.NaN : pixelsOf(size)))
    .filter((size) => size >= 0);
  const emoji = [attributes["data-emoji-fallback"], attributes["data-emoji"], text]
    .map((one = "") => (/^:.+:$/.test(one) ? findEmoji(one) : one))
    .find((one) => one && EMOJI.test(one));
  if (emoji) return { text: emoji };
  // A placeholder's size is not that of the picture which a script puts in its place.
  const isLazy = address !== attributes.src?.trim() && name === "img";
  if (!isLazy && sizes.some((size) => size <= LARGEST_SPACER)) return undefined;
  const stem = /([\w-]{1,40})\.\w+$/.exec(address.split("?", 1)[0]?.slice(-50) ?? "")?.[1];
  const isIcon =
    (!isLazy && sizes.length > 0 && sizes.every((size) => size <= LARGEST_ICON)) ||
    /emoticon|emoji|\bicon\b/.test(attributes.class ?? "") ||
    /(?:^|\/)(?:icons|emoticons)\//.test(address.slice(0, 300)) ||
    (sizes.length === 0 && findState([stem]) !== undefined);
  if (isIcon || (name === "svg" && !address && !source?.includes("<text"))) {
    const names = [attributes["data-emoticon-name"], ...listIconNames(element), attributes["data-icon"]];
    const said = /^(?:yes|no)$/i.test(text) ? text : findState([...names, text, stem, attributes.title]);
    const isLabel = !/\.\w{3,4}$/.test(text) && element.parent?.name !== "a";
    return { text: said ?? (isLabel ? text : "") };
  }
  const picture = address ? findPicture(address, options) : source && options.keepPicture?.(asFile(source));
  return picture ? { text, picture } : undefined;
}

function findAddress({ attributes, parent }: HtmlElement): string {
  const offered = parent?.name === "picture" ? parent.children.find(isElement)?.attributes.srcset : undefined;
  const firstOf = (set: string | undefined): string | undefined => set?.trim().split(/,?\s/, 1)[0];
  const addresses = [
    ...["data-src", "data-lazy-src", "data-original", "src", "xlink:href", "href"].map((key) => attributes[key]),
    ...[attributes["data-srcset"], attributes.srcset, offered].map(firstOf),
  ];
  return addresses.find(Boolean)?.trim() ?? "";
}

function findPicture(address: string, { keepPicture, findPicture: find }: PictureOptions): string | undefined {
  if (!/^data:/i.test(address)) return find ? find(address) : address;
  return keepPicture?.(decodeDataAddress(address));
}

/** An `svg` in a page may leave out the namespace that a file of its own must have. */
function asFile(svg: string): Uint8Array {
  return Buffer.from(
    /^<svg[^>]*\sxmlns=/i.test(svg) ? svg : svg.replace(/^<svg/i, '<svg xmlns="http://www.w3.org/2000/svg"'),
  );
}
