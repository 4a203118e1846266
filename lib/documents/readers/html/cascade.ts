import { parse, type Selector, SelectorType } from "css-what";
import { groupBy } from "@/lib/base/collections";
import { Refused } from "../draft";
import { classesOf, type HtmlElement, type Matcher, matcherOf } from "./element";
import { type Declaration, parseCss, parseStyleAttribute } from "./parse-css";

/** The properties that decide whether text is seen, and what it says. */
const TELLING =
  /^(?:display|visibility|opacity|overflow(?:-y)?|(?:max-)?height|width|clip(?:-path)?|position|left|top|bottom|color|background(?:-color|-image|-clip)?|font(?:-size|-weight|-style|-family|-variant-position)?|text-(?:decoration(?:-line)?|indent)|vertical-align|white-space|list-style(?:-type)?|margin-left|content|counter-\w+|animation(?:-name)?|transition|transform|mso-list|--en-\w+)$/;
const LONGHANDS: Record<string, string> = {
  "text-decoration-line": "text-decoration",
  "background-color": "background",
  "list-style-type": "list-style",
  "overflow-y": "overflow",
  "animation-name": "animation",
};
/** Rules tried on elements. Only a page that was made to be slow has as many. */
const MAX_TRIES = 20_000_000;
/** A selector that counts siblings is not tried among more than these, since the time would be quadratic. */
const MAX_SIBLINGS = 5000;

type Rule = {
  /** The id, class or tag that an element must have. */
  readonly key: string;
  readonly tokens: Selector[];
  /** Compiled on first use, since most of a site's rules are for its other pages. */
  matches?: Matcher;
  readonly countsSiblings: boolean;
  readonly isBefore: boolean;
  readonly specificity: number;
  readonly order: number;
  readonly declarations: readonly Declaration[];
};

type Styles = { readonly own: Map<string, string>; readonly before: Map<string, string> };

/** Gives the declarations that win on an element, and on its `::before`. */
export type Cascade = (element: HtmlElement) => Styles;

export function cascadeOf(sheets: readonly string[]): Cascade {
  const rules = sheets.flatMap(parseCss).flatMap(({ selector, declarations }, order) => {
    const telling = declarations.filter(isTelling);
    return telling.length > 0 ? listRules(selector, telling, order) : [];
  });
  const byKey = groupBy(rules, ({ key }) => key);
  let tries = 0;
  return (element) => {
    const { id, style } = element.attributes;
    const keys = new Set(["*", element.name, `#${id}`, ...classesOf(element).map((name) => `.${name}`)]);
    const candidates = [...keys].flatMap((key) => byKey.get(key) ?? []);
    tries += candidates.length;
    if (tries > MAX_TRIES)
      throw new Refused("The page has too many style rules to read. Save it as a PDF and add that.");
    const matched = candidates
      .filter((rule) => applies(rule, element))
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order);
    const declared = (isBefore: boolean): Declaration[] =>
      matched.flatMap((rule) => (rule.isBefore === isBefore ? rule.declarations : []));
    const inline = style ? parseStyleAttribute(style).filter(isTelling) : [];
    return { own: settle([...declared(false), ...inline]), before: settle(declared(true)) };
  };
}

const isTelling = ({ property }: Declaration): boolean => TELLING.test(property);

/** The last declaration of each property wins, and an important one over all others. */
function settle(declarations: readonly Declaration[]): Map<string, string> {
  const ranked = declarations.toSorted((a, b) => Number(a.isImportant) - Number(b.isImportant));
  return new Map(ranked.map(({ property, value }) => [LONGHANDS[property] ?? property, value]));
}

function listRules(selector: string, declarations: readonly Declaration[], order: number): Rule[] {
  const countsSiblings = /[~+]|:(?:nth|has|only|last|first)/.test(selector);
  return parseSelector(selector).map((all) => {
    const last = all.at(-1);
    const isBefore = last?.type === SelectorType.PseudoElement && last.name === "before";
    const tokens = isBefore ? all.slice(0, -1) : all;
    return { key: keyOf(tokens), tokens, countsSiblings, isBefore, specificity: weigh(tokens), order, declarations };
  });
}

/** A browser drops a rule whose selector it cannot read. */
function parseSelector(selector: string): Selector[][] {
  try {
    return parse(selector);
  } catch {
    return [];
  }
}

function applies(rule: Rule, element: HtmlElement): boolean {
  for (let inner = element; rule.countsSiblings && inner.parent; inner = inner.parent) {
    if (inner.parent.children.length > MAX_SIBLINGS) return false;
  }
  try {
    rule.matches ??= matcherOf([rule.tokens]);
  } catch {
    // It asks for a state that a page does not open in, such as `:focus`, or for a pseudo-element.
    rule.matches = () => false;
  }
  return rule.matches(element);
}

/** css-what marks the attributes that were written as `#id` or `.class` by their way of ignoring case. */
function shorthandOf(token: Selector): string {
  if (token.type === SelectorType.Tag) return token.name.toLowerCase();
  if (token.type !== SelectorType.Attribute || token.ignoreCase !== "quirks") return "";
  return (token.name === "id" ? "#" : ".") + token.value;
}

function keyOf(tokens: readonly Selector[]): string {
  const joint = tokens.findLastIndex(({ type }) => /^(?:descendant|child|adjacent|sibling)$/.test(type));
  return (
    tokens
      .slice(joint + 1)
      .map(shorthandOf)
      .findLast(Boolean) ?? "*"
  );
}

function weigh(tokens: readonly Selector[]): number {
  const weighOne = (token: Selector): number => {
    if (token.type === SelectorType.Tag) return 1;
    if (token.type === SelectorType.Attribute) return shorthandOf(token).startsWith("#") ? 1e6 : 1e3;
    if (token.type !== SelectorType.Pseudo || token.name === "where") return 0;
    return Array.isArray(token.data) ? Math.max(...token.data.map(weigh)) : 1e3;
  };
  return tokens.reduce((sum, token) => sum + weighOne(token), 0);
}
