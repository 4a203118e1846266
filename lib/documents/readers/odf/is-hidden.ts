import { attribute, type XmlElement } from "../archive/xml";
import { compileCondition, holds } from "../excel/compile-condition";

/** The values of a document's own fields, by their names in lower case, as a formula would spell them. */
export type Variables = ReadonlyMap<string, string>;

const OPERATORS = new Map(
  Object.entries({ "==": "=", eq: "=", "!=": "<>", neq: "<>", l: "<", g: ">", leq: "<=", geq: ">=" }),
);

/** For a section, a field or a style. A condition's result is noted only if the document was laid out before it was saved. */
export function isHidden(element: XmlElement | undefined, variables: Variables = new Map()): boolean {
  const display = attribute(element, "display");
  if (display && display !== "condition") return display === "none";
  const result = attribute(element, "is-hidden");
  return result ? result === "true" : isMet(attribute(element, "condition") ?? "", variables);
}

/** Only a value or a comparison of two is worked out. Any other condition is taken to hide nothing. */
function isMet(condition: string, variables: Variables): boolean {
  const formula = condition.replace(/^\w+:/, "").replace(/"[^"]*"|[=!]=|\p{L}[\p{L}\d_]*/gu, (token) => {
    const name = token.toLowerCase();
    return OPERATORS.get(name) ?? variables.get(name) ?? (/^(?:"|true$|false$)/.test(name) ? token : "?");
  });
  return holds(compileCondition(formula, () => null)?.(0, 0));
}

export function readVariables(declarations: readonly XmlElement[]): Variables {
  return new Map(
    declarations.map((field) => [
      attribute(field, "name")?.toLowerCase() ?? "",
      attribute(field, "value") ?? `"${attribute(field, "string-value")?.replaceAll('"', '""') ?? ""}"`,
    ]),
  );
}
