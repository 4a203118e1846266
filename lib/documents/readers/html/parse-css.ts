export type Declaration = { readonly property: string; readonly value: string; readonly isImportant: boolean };
export type CssRule = { readonly selector: string; readonly declarations: Declaration[] };

/** The page is read as a desktop's browser shows it. In pixels. */
const SCREEN_WIDTH = 1280;
const MAX_NESTED_SELECTOR = 1000;
/** A comment, a string, a bare address, an escape, a mark of structure, or anything else. */
const TOKEN =
  /\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\((?:data|https?):[^)]*|\\.|[{};]|[^{};"'/\\(]+|./gis;

/** The rules that hold on a screen. Like a browser, and unlike the parsers of build tools, it passes over mistakes. */
export function parseCss(css: string): CssRule[] {
  const rules: CssRule[] = [];
  // Null stands for a block whose rules do not hold.
  const open: (CssRule | null)[] = [{ selector: "", declarations: [] }];
  let text = "";
  let isAtRule = false;
  for (const [token] of `${css.replace(/<!--|-->|<!\[CDATA\[|\]\]>/g, " ")};`.matchAll(TOKEN)) {
    // Between rules a semicolon ends only an at-rule, and otherwise spoils the selector that it is in.
    const isStray = token === ";" && open.at(-1)?.selector === "" && !isAtRule;
    if (token === "{") {
      const rule = openBlock(text.trim(), open.at(-1) ?? null);
      if (rule?.selector) rules.push(rule);
      open.push(rule);
    } else if ((token === ";" && !isStray) || token === "}") {
      const declaration = parseDeclaration(text);
      if (declaration) open.at(-1)?.declarations.push(declaration);
      if (token === "}" && open.length > 1) open.pop();
    } else {
      if (!text) isAtRule = token.trimStart().startsWith("@");
      if (!token.startsWith("/*")) text += text ? token : token.trimStart();
      continue;
    }
    text = "";
  }
  return rules;
}

export function parseStyleAttribute(style: string): Declaration[] {
  return parseCss(`*{${style}`)[0]?.declarations ?? [];
}

function openBlock(prelude: string, outer: CssRule | null): CssRule | null {
  if (!outer || outer.selector.length > MAX_NESTED_SELECTOR) return null;
  if (prelude.startsWith("@")) {
    const applies = /^@media/i.test(prelude)
      ? isForScreen(prelude.slice(6))
      : /^@(?:layer|supports(?! not))/i.test(prelude);
    return applies ? { selector: outer.selector, declarations: [] } : null;
  }
  if (!outer.selector) return { selector: prelude, declarations: [] };
  if (prelude.length > MAX_NESTED_SELECTOR / 5) return null;
  const nested = prelude.includes("&") ? prelude : `& :is(${prelude})`;
  return { selector: nested.replaceAll("&", () => `:is(${outer.selector})`), declarations: [] };
}

function parseDeclaration(text: string): Declaration | null {
  const colon = text.indexOf(":");
  if (colon === -1) return null;
  const [value = "", priority] = text.slice(colon + 1).split(/!\s*(?=important\s*$)/i);
  const property = text.slice(0, colon).trim().toLowerCase();
  return {
    property,
    value: property === "content" ? value.trim() : value.trim().toLowerCase(),
    isImportant: Boolean(priority),
  };
}

export function isForScreen(media = ""): boolean {
  return media
    .toLowerCase()
    .split(",")
    .some((query) => {
      const conditions = query
        .trim()
        .replace(/^(?:only|not)\s+/, "")
        .split(/\band\b/);
      return conditions.every((condition) => isMet(condition.trim())) !== /^\s*not\s/.test(query);
    });
}

function isMet(condition: string): boolean {
  const [, bound, sign, size, unit] =
    /^\(\s*(min-|max-)?(?:device-)?width\s*([:<>])=?\s*([\d.]+)(r?em)?/.exec(condition) ?? [];
  if (!size) return /^(?:|all|screen)$|:\s*(?:light|landscape|no-preference)/.test(condition);
  return Number(size) * (unit ? 16 : 1) <= SCREEN_WIDTH === (bound === "min-" || sign === ">");
}
