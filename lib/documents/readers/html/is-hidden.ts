import { classesOf, type HtmlElement } from "./element";

type Style = ReadonlyMap<string, string>;

/** What decides whether an element's own text can be seen. A child may set each again. */
export type Ink = {
  readonly isInvisible: boolean;
  readonly isTiny: boolean;
  readonly colour: string;
  /** The colour behind it. Empty when that is not known. */
  readonly ground: string;
};

/** Frameworks' classes, whose style sheet a saved page often lacks. */
const FOR_SCREEN_READERS =
  /^(?:sr-only|screen-?reader(?:-text|-only)?|(?:[\w-]+-)?visually-?hidden|show-for-sr|assistive)$/i;
const UNDISPLAYED = /^(?:hidden|d-none|is-hidden)$/;
const DISPLAYED_WHEN_WIDE = /^(?:sm|md|lg|xl):|^d-(?:sm|md|lg|xl)-|^(?:show|visible)/;
const PIXELS: Record<string, number> = {
  "": 1,
  px: 1,
  ex: 8,
  pt: 4 / 3,
  em: 16,
  rem: 16,
  in: 96,
  cm: 38,
  mm: 3.8,
  "%": 0.16,
};
const OFF_SCREEN = -900;

/** Not a number when the value is not a length. Relative ones are taken of ordinary text. */
export function pixelsOf(length = ""): number {
  const [, size, unit = ""] = /^(-?[\d.]+)([a-z%]*)$/.exec(length) ?? [];
  return Number(size) === 0 ? 0 : Number(size) * (PIXELS[unit] ?? Number.NaN);
}

/** Whether nothing in it can be seen. `lacksSheets` says that the page has style sheets that are not at hand. */
export function isHidden(element: HtmlElement, style: Style, lacksSheets: boolean): boolean {
  const { name, attributes } = element;
  // A page that hides all of itself does so until its script has run.
  if (name === "html" || name === "body") return false;
  const display = style.get("display");
  if (display === "none") return true;
  const classes = classesOf(element);
  // KaTeX draws a formula in pieces that cannot be read, and hides the one that can.
  if (classes.includes("katex-mathml")) return false;
  if (classes.some((one) => FOR_SCREEN_READERS.test(one))) return true;
  if (!display) {
    if ("hidden" in attributes && attributes.hidden !== "until-found") return true;
    if (name === "dialog" && !("open" in attributes)) return true;
    const isUndisplayed = lacksSheets && classes.some((one) => UNDISPLAYED.test(one));
    if (isUndisplayed && !classes.some((one) => DISPLAYED_WHEN_WIDE.test(one))) return true;
  }
  return style.size > 0 && isOutOfSight(style);
}

function isOutOfSight(style: Style): boolean {
  const pixels = (property: string): number => pixelsOf(style.get(property));
  const fadesIn = ["animation", "transition", "transform"].some((property) => style.has(property));
  const isClipped = /hidden|clip/.test(style.get("overflow") ?? "");
  const isMoved = /absolute|fixed|relative/.test(style.get("position") ?? "");
  return (
    (pixels("opacity") === 0 && !fadesIn) ||
    (isClipped && (pixels("max-height") <= 1 || isNothing(style.get("height")) || isNothing(style.get("width")))) ||
    (isMoved && (pixels("left") < OFF_SCREEN || pixels("top") < OFF_SCREEN)) ||
    pixels("text-indent") < OFF_SCREEN ||
    /^rect\((?:[01](?:px)?[ ,)]+){4}/.test(style.get("clip") ?? "") ||
    /^inset\((?:50|100)%\)|^circle\(0\)/.test(style.get("clip-path") ?? "") ||
    /^scale\(0\)$/.test(style.get("transform") ?? "")
  );
}

const isNothing = (length = ""): boolean => /^(?:0[a-z]*|1px)$/.test(length);

export function inkOf({ name, attributes }: HtmlElement, style: Style, outer: Ink): Ink {
  const visibility = name === "html" || name === "body" ? undefined : style.get("visibility");
  const size = style.get("font-size") ?? /(?:^| )(0|[\d.]+[a-z%]+)(?:[ /]|$)/.exec(style.get("font") ?? "")?.[1];
  const isRelative = !size || /\dem$|%$|^inherit$/.test(size);
  const colour = style.get("color") ?? attributes.color ?? attributes.text ?? (name === "a" ? "link" : "inherit");
  const ground = style.get("background") ?? attributes.bgcolor ?? "none";
  // What lies behind a picture's caption or a floating box cannot be told from the tree.
  const isOverSomething =
    style.has("background-image") ||
    "background" in attributes ||
    /absolute|fixed|relative/.test(style.get("position") ?? "");
  return {
    isInvisible: visibility && visibility !== "inherit" ? visibility !== "visible" : outer.isInvisible,
    isTiny: pixelsOf(size) < 2 || (isRelative && outer.isTiny),
    colour: /text/.test(style.get("background-clip") ?? "")
      ? "painted"
      : colour === "inherit"
        ? outer.colour
        : spell(colour),
    ground: isOverSomething ? "" : /^(?:none|transparent|inherit)$/.test(spell(ground)) ? outer.ground : spell(ground),
  };
}

export function isLegible({ isInvisible, isTiny, colour, ground }: Ink): boolean {
  return !isInvisible && !isTiny && colour !== "transparent" && !(colour === ground && ground.startsWith("#"));
}

/** One spelling for each colour that is commonly used to hide text. */
function spell(colour: string): string {
  const plain = colour.toLowerCase().replaceAll(" ", "");
  if (/^rgba\(.*,0\)$/.test(plain)) return "transparent";
  const channels = /^rgb\((\d+),(\d+),(\d+)\)$/.exec(plain)?.slice(1);
  if (channels) return `#${Buffer.from(channels.map(Number)).toString("hex")}`;
  if (plain === "white" || plain === "black") return plain === "white" ? "#ffffff" : "#000000";
  return plain.replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3");
}
