import { attribute, child, childElements, children, nameOf, type XmlElement } from "../archive/xml";
import { isHidden } from "./is-hidden";

/** How text is set. It has only the keys that its styles decide, so that one can be spread over another. */
export type Look = {
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  script?: "super" | "sub";
  font?: string;
  isHidden?: boolean;
  colour?: string;
  /** The colours behind its letters and behind its paragraph, where they are known. */
  highlight?: string;
  ground?: string;
  /** It has an outline or a shadow, and can be seen whatever its colour. */
  hasEffect?: boolean;
  href?: string;
};

export type Style = {
  /** The style and those that it inherits from, nearest first. */
  readonly chain: readonly XmlElement[];
  /** The name that a person would see in the list of styles. */
  readonly name: string;
  readonly look: Look;
};

const EFFECTS = ["text-outline", "text-shadow", "font-relief"];
/** Also ends a circle of styles that inherit from each other. */
const LONGEST_CHAIN = 30;
/** In per cent of the font's height. A smaller shift only adjusts the line. */
const LEAST_SHIFT = 10;

/** The styles of a document, with what each inherits. */
export class Styles {
  readonly masters: XmlElement | undefined;
  readonly outline: XmlElement | undefined;
  readonly cropsAny: boolean;
  /** Some page or section has a colour or a picture behind its text. */
  readonly paintsPages: boolean;
  private readonly elements = new Map<string, XmlElement>();
  private readonly resolved = new Map<string, Style>();

  /** The arguments are the roots of content.xml and styles.xml. */
  constructor(content: XmlElement | undefined, shared: XmlElement | undefined) {
    const holders = [shared, content].flatMap((root) => [child(root, "font-face-decls"), child(root, "styles")]);
    // The other automatic styles of styles.xml are for headers and masters, and reuse the names of the body's.
    const layouts = children(child(shared, "automatic-styles"), "page-layout");
    const all = [...[...holders, child(content, "automatic-styles")].flatMap(childElements), ...layouts];
    // LibreOffice's conditional formats call a style by the name that it displays.
    for (const name of ["display-name", "name"]) {
      for (const element of all) this.elements.set(`${familyOf(element)} ${attribute(element, name)}`, element);
    }
    this.cropsAny = all.some((style) => /[1-9]/.test(attribute(child(style, "graphic-properties"), "clip") ?? ""));
    const pages = [...all, ...childElements(child(shared, "automatic-styles"))].flatMap(childElements);
    this.paintsPages = pages.some(
      (one) => /^(?:page-layout|drawing-page|section)-properties$/.test(nameOf(one)) && paints(one),
    );
    this.masters = child(shared, "master-styles");
    this.outline = all.find((element) => nameOf(element) === "outline-style");
  }

  /** `family` is a style's, or "data", "list-style", "font-face" or "page-layout". */
  find(family: string, name: string | undefined): XmlElement | undefined {
    return name ? this.elements.get(`${family} ${name}`) : undefined;
  }

  get(family: string, name: string | undefined): Style {
    const key = `${family} ${name}`;
    const style = this.resolved.get(key) ?? this.resolve(family, name);
    this.resolved.set(key, style);
    return style;
  }

  /** The font that some text properties name, directly or by its declaration. */
  fontOf(properties: XmlElement | undefined): string | undefined {
    const name = attribute(properties, "font-name");
    const family = attribute(this.find("font-face", name) ?? properties, "font-family") ?? name;
    return family?.replace(/['"]/g, "");
  }

  private resolve(family: string, name: string | undefined): Style {
    const chain: XmlElement[] = [];
    let next = this.find(family, name);
    while (next && chain.length < LONGEST_CHAIN) {
      chain.push(next);
      next = this.find(family, attribute(next, "parent-style-name"));
    }
    const named = chain.find(({ parent }) => nameOf(parent as XmlElement) === "styles");
    const stored = attribute(named ?? chain.at(-1), named ? "name" : "parent-style-name") ?? name ?? "";
    const looks = chain.map((style) => this.readLook(child(style, "text-properties"))).reverse();
    return { chain, name: stored.replaceAll("_20_", " "), look: Object.assign({}, ...looks) };
  }

  private readLook(properties: XmlElement | undefined): Look {
    const setting = (name: string): string | undefined => attribute(properties, name);
    const [weight, slant, position] = ["font-weight", "font-style", "text-position"].map(setting);
    const line = ["text-line-through-style", "text-line-through-type"].flatMap((name) => setting(name) ?? []);
    const font = this.fontOf(properties);
    const colour = setting("use-window-font-color") === "true" ? "automatic" : setting("color");
    const highlight = setting("background-color");
    const hasEffect = EFFECTS.some((name) => !/^(?:none|false)$/.test(setting(name) ?? "none"));
    return {
      ...(weight && { bold: weight === "bold" || Number(weight) >= 600 }),
      ...(slant && { italic: slant !== "normal" }),
      ...(line.length > 0 && { struck: !line.includes("none") }),
      ...(position && { script: readPosition(position) }),
      ...(font && { font }),
      ...(colour && { colour }),
      ...(highlight && { highlight: highlight === "transparent" ? undefined : highlight }),
      ...(hasEffect && { hasEffect }),
      ...(setting("display") && { isHidden: isHidden(properties) }),
    };
  }
}

/** A style's own attribute, or with `group` one of its properties, such as those of "table-properties". */
export function findSetting({ chain }: Style, name: string, group?: string): string | undefined {
  for (const style of chain) {
    const value = attribute(group ? child(style, group) : style, name);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** Whether some properties set a background other than white. */
export function paints(properties: XmlElement | undefined): boolean {
  const [colour = "transparent", fill = "none"] = ["background-color", "fill"].map((name) =>
    attribute(properties, name),
  );
  const picture = child(properties, "background-image");
  const hasPicture = Boolean(attribute(picture, "href") ?? child(picture, "binary-data"));
  const isWhite = fill === "solid" && attribute(properties, "fill-color")?.toLowerCase() === "#ffffff";
  return hasPicture || !/^(?:transparent|#ffffff)$/i.test(colour) || (fill !== "none" && !isWhite);
}

function familyOf(element: XmlElement): string {
  const name = nameOf(element);
  if (name === "style") return attribute(element, "family") ?? "";
  if (name === "outline-style") return "list-style";
  return /^(?:number|currency|percentage|date|time|boolean|text)-style$/.test(name) ? "data" : name;
}

/** As in "super 58%" or "-33% 58%". */
function readPosition(position: string): Look["script"] {
  const shift = Number.parseFloat(position);
  if (position.startsWith("super") || shift >= LEAST_SHIFT) return "super";
  return position.startsWith("sub") || shift <= -LEAST_SHIFT ? "sub" : undefined;
}
