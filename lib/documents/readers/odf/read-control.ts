import { type TextRun, tickBox } from "../../markdown/rich";
import { attribute, childElements, children, isTrue, nameOf, textOf, type XmlElement } from "../archive/xml";

/** What a form's control shows. Each stores its value now, and the one that it is reset to. */
export function readControl(control: XmlElement): TextRun[] {
  const label = attribute(control, "label") ?? "";
  switch (nameOf(control)) {
    case "checkbox":
      return [tickBox(findCurrent(control, "state") === "checked"), { text: label }];
    case "radio":
      return [tickBox(isChosen(control)), { text: label }];
    case "listbox": {
      const chosen = children(control, "option").filter(isChosen);
      return [{ text: chosen.map((option) => attribute(option, "label") ?? textOf(option)).join(", ") }];
    }
    case "fixed-text":
    case "frame":
      return [{ text: label }];
    case "button":
    case "hidden":
    case "password":
      return [];
    default:
      return [{ text: findCurrent(control, "value") ?? children(control, "p").map(textOf).join("\n") }];
  }
}

function findCurrent(control: XmlElement, name: string): string | undefined {
  return attribute(control, `current-${name}`) ?? attribute(control, name);
}

/** Where another choice is the current one, the default is not. */
function isChosen(choice: XmlElement): boolean {
  const current = attribute(choice, "current-selected");
  if (current || !isTrue(attribute(choice, "selected"))) return isTrue(current);
  return !childElements(choice.parent as XmlElement).some(
    (other) => attribute(other, "name") === attribute(choice, "name") && isTrue(attribute(other, "current-selected")),
  );
}

/** A tick box or drop-down list of Word's older forms, which LibreOffice keeps in a field of its own. */
export function readFieldmark(mark: XmlElement): TextRun[] {
  const valuesOf = (name: string): (string | undefined)[] =>
    children(mark, "param")
      .filter((param) => attribute(param, "name") === name)
      .map((param) => attribute(param, "value"));
  if (attribute(mark, "type")?.endsWith("FORMCHECKBOX")) return [tickBox(isTrue(valuesOf("Checkbox_Checked")[0]))];
  return [{ text: valuesOf("Dropdown_ListEntry")[Number(valuesOf("Dropdown_Selected")[0])] ?? "" }];
}
