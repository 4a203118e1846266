import { type TextRun, tickBox } from "../../markdown/rich";
import { fromSymbolFont } from "./symbols";

/** The state of a form field: 1 for a ticked box, or the place of a list's chosen entry. */
export type FormState = { readonly value: number; readonly entries: readonly string[] };

/** Only the web's addresses lead anywhere from a wiki. */
export function toLink(address: string | undefined, anchor?: string): string | undefined {
  if (!address || !/^https?:/i.test(address)) return undefined;
  return anchor ? `${address.replace(/#.*/s, "")}#${anchor}` : address;
}

export function findFieldLink(code: string): string | undefined {
  const [, quoted, bare] = /^\s*HYPERLINK\s+(?:"([^"]*)"|(\S+))/i.exec(code) ?? [];
  return toLink(quoted ?? bare, /\\l\s+"([^"]*)"/.exec(code)?.[1]);
}

/** What is shown for a field that the program draws itself. Null for the others, which show their stored result. */
export function drawField(code: string, form?: FormState): TextRun | null {
  const [, name = "", argument] = /^\s*(\w+)\s*(\S*)/.exec(code) ?? [];
  switch (name.toUpperCase()) {
    case "FORMCHECKBOX":
      return tickBox(form?.value === 1);
    case "FORMDROPDOWN":
      return form?.entries.length ? { text: form.entries[form.value] ?? "" } : null;
    case "SYMBOL": {
      const font = /\\f\s*"([^"]*)"/.exec(code)?.[1];
      return Number(argument) >= 32 ? { text: fromSymbolFont(font, String.fromCharCode(Number(argument))) } : null;
    }
    default:
      return null;
  }
}
