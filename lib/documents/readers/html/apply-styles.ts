import { type Cascade, cascadeOf } from "./cascade";
import { Counters } from "./counters";
import { BLOCKS, type HtmlElement, isElement, type Look, listMatches, namesOf, textIn } from "./element";
import { type Ink, inkOf, isHidden, isLegible, pixelsOf } from "./is-hidden";
import { isForScreen } from "./parse-css";

/** Never shown, and nothing that the author hid. */
const UNSHOWN =
  namesOf(`annotation annotation-xml audio canvas datalist embed iframe noembed noframes noscript object rp
  script style template title video xml`);
/** What a style sheet sets before an element is read when it is a number or a state, and is otherwise an ornament. */
const TELLING_CONTENT = /[☐☑☒✓✔✅✗✘❌⚠]/;
/** Longer text that is shifted up or down is being lined up, and is no mark or power. */
const LONGEST_MARK = 12;

/** Finds a style sheet by the address that the page links to. */
export type FindSheet = (address: string) => string | undefined;

/** Gives each element its look, and takes out all that is not seen. Returns how many hidden elements had text. */
export function applyStyles(root: HtmlElement, findSheet?: FindSheet): number {
  const sheets = listMatches(root, "style:not(noscript *, template *), link[rel~=stylesheet i]:not([rel~=alternate i])")
    .filter(({ attributes }) => isForScreen(attributes.media))
    .map((element) => (element.name === "style" ? textIn(element) : findSheet?.(element.attributes.href ?? "")));
  const lacksSheets = sheets.some((sheet) => sheet === undefined || /@import(?![^;]{0,200}font)/.test(sheet));
  const cascade = cascadeOf(sheets.map((sheet) => sheet ?? ""));
  const counters = new Counters();
  // Selectors count siblings, so nothing is taken out until every element has been matched.
  const removals: (() => void)[] = [];
  let hidden = 0;
  const visit = (element: HtmlElement, outerInk: Ink, isCounted: boolean): boolean => {
    if (UNSHOWN.has(element.name) && element.parent?.name !== "svg") return false;
    const styles = cascade(element);
    // A styled box is drawn by its label, and the real one hidden.
    const isBox = element.name === "input" && styles.own.get("display") !== "none" && !("hidden" in element.attributes);
    if (!isBox && isHidden(element, styles.own, lacksSheets)) {
      if (!isCounted && textIn(element).trim()) hidden++;
      return isDrawnByLabel(element);
    }
    element.look = { ...lookOf(element, styles.own), before: findBefore(element, styles, counters) };
    const ink = inkOf(element, styles.own, outerInk);
    const hidesText = !isLegible(ink) && element.children.some((child) => !isElement(child) && child.trim());
    if (hidesText && !isCounted) hidden++;
    if (ink.isInvisible && /^(?:img|svg|input)$/.test(element.name)) return false;
    const shown = element.children.flatMap((child) => {
      if (isElement(child)) return visit(child, ink, isCounted || hidesText) ? child : [];
      return hidesText ? " " : child;
    });
    if (hidesText || shown.length < element.children.length)
      removals.push(() => Object.assign(element, { children: shown }));
    return true;
  };
  visit(root, { isInvisible: false, isTiny: false, colour: "", ground: lacksSheets ? "" : "#ffffff" }, false);
  for (const remove of removals) remove();
  return hidden;
}

function isDrawnByLabel({ name, attributes, parent }: HtmlElement): boolean {
  return (
    name === "input" &&
    /^(?:checkbox|radio)$/i.test(attributes.type ?? "") &&
    (parent?.name === "label" || "id" in attributes)
  );
}

function findBefore(
  element: HtmlElement,
  { own, before }: ReturnType<Cascade>,
  counters: Counters,
): string | undefined {
  if (own.has("counter-reset") || own.has("counter-increment")) counters.meet(element, own);
  const content = before.get("content");
  if (!content || before.get("display") === "none") return undefined;
  counters.meet(element, before);
  const text = counters.show(element, content).trim();
  return content.includes("counter") || TELLING_CONTENT.test(text) ? text : undefined;
}

function lookOf(element: HtmlElement, style: Look["style"]): Look {
  const { name, parent } = element;
  const outer = parent?.look.run ?? {};
  const [display, space] = [style.get("display"), style.get("white-space")];
  const family = style.get("font-family") ?? element.attributes.face;
  const weight = style.get("font-weight") ?? (/^(?:b|strong)$/.test(name) ? "bold" : "inherit");
  const slant = style.get("font-style") ?? (/^(?:i|em)$/.test(name) ? "italic" : "inherit");
  const decoration = style.get("text-decoration") ?? (/^(?:s|strike)$/.test(name) ? "line-through" : "");
  const isBlock = BLOCKS.has(name)
    ? !(display?.startsWith("inline") && /^(?:div|p)$/.test(name))
    : /^(?:block|list-item|table|flex|grid)$/.test(display ?? "");
  return {
    style,
    isBlock,
    font: family?.split(",", 1)[0]?.replace(/["']/g, "") ?? parent?.look.font,
    keepsLines: space ? /^pre|break-spaces/.test(space) : parent?.look.keepsLines || name === "pre",
    run: {
      bold: weight === "inherit" ? outer.bold : /^(?:bold|[6-9]00)/.test(weight),
      italic: slant === "inherit" ? outer.italic : /italic|oblique/.test(slant),
      // A line is drawn through all that an element holds, and nothing inside can take it away.
      struck: outer.struck || name === "del" || decoration.includes("line-through"),
      code: outer.code || /^(?:code|kbd|samp|tt)$/.test(name),
      script: isBlock ? undefined : (findScript(element, style) ?? outer.script),
    },
  };
}

function findScript(element: HtmlElement, style: Look["style"]): Look["run"]["script"] {
  const { name, attributes } = element;
  const align = style.get("font-variant-position") ?? style.get("vertical-align") ?? "";
  if (align === "super" || align === "sub") return align;
  // Style sheets commonly set these two on the baseline, and then shift them by other means.
  if (name === "sup" || name === "sub") return name === "sup" ? "super" : "sub";
  const isSmall =
    name === "small" || pixelsOf(style.get("font-size")) < 14 || /small/.test(style.get("font-size") ?? "");
  const isNoteMark = /noteref|FootnoteReference/.test(
    `${attributes["epub:type"]} ${attributes.role} ${attributes.class}`,
  );
  const shift = style.get("position") === "relative" ? -pixelsOf(style.get("top")) || pixelsOf(style.get("bottom")) : 0;
  const rise = isNoteMark || (isSmall && /top$/.test(align)) ? 4 : pixelsOf(align) || shift || 0;
  if (Math.abs(rise) < 2.5 || textIn(element).trim().length > LONGEST_MARK) return undefined;
  return rise > 0 ? "super" : "sub";
}
