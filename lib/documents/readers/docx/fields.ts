import type { TextRun } from "../../markdown/rich";
import { attribute, child, children, type XmlElement } from "../archive/xml";
import { drawField, type FormState, findFieldLink } from "../word/fields";
import { isOn, numberAt } from "./properties";

type Field = {
  code: string;
  readonly form?: FormState;
  /** Its code has ended, and what follows is its stored result. */
  isAtResult: boolean;
  /** Text here is not shown: it is code, or the result of a field that the program draws. */
  hidesText: boolean;
  href?: string;
};

/** The fields that are open at a point of the text. They nest, and may run over many paragraphs. */
export class Fields {
  private readonly open: Field[] = [];

  get hidesText(): boolean {
    return this.open.at(-1)?.hidesText ?? false;
  }

  get href(): string | undefined {
    return this.open.at(-1)?.href;
  }

  addCode(code: string): void {
    const field = this.open.at(-1);
    if (field && !field.isAtResult) field.code += code;
  }

  /** Takes the mark that begins, divides or ends a field, and gives what the program draws there. */
  takeMark(mark: XmlElement): TextRun | null {
    const type = attribute(mark, "fldCharType");
    if (type === "begin") {
      this.open.push({ code: "", form: readForm(child(mark, "ffData")), isAtResult: false, hidesText: true });
      return null;
    }
    const [field, outer] = [this.open.at(-1), this.open.at(-2)];
    if (type === "end") this.open.pop();
    if (!field || field.isAtResult) return null;
    field.isAtResult = true;
    if (outer?.hidesText) return null;
    const drawn = drawField(field.code, field.form);
    field.hidesText = drawn !== null;
    field.href = findFieldLink(field.code) ?? outer?.href;
    return drawn;
  }
}

function readForm(data: XmlElement | undefined): FormState {
  const [box, list] = [child(data, "checkBox"), child(data, "ddList")];
  if (box) return { value: Number(isOn(child(box, "checked") ?? child(box, "default"))), entries: [] };
  return {
    value: numberAt(list, "result") ?? numberAt(list, "default") ?? 0,
    entries: children(list, "listEntry").map((entry) => attribute(entry, "val") ?? ""),
  };
}
