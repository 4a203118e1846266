import { tidy } from "../../markdown/flatten";
import { type Rich, tickBox } from "../../markdown/rich";
import { child, descendants, parseXml, textOf } from "../archive/xml";
import type { Omissions } from "../word/omissions";

export type Control = { readonly row: number; readonly column: number; readonly text: Rich };

/** In pixels, as anchors' offsets are. */
const USUAL_HEIGHT = 20;

/** The check boxes, option buttons and lists that float over a sheet, each with the cell that it lies on. */
export function readControls(
  bytes: Uint8Array | null,
  findChoice: (range: string, nth: number) => Rich | undefined,
  omissions: Omissions,
): Control[] {
  // Old programs write this part in the machine's own encoding, which must not cost the whole file.
  const vml = bytes && parseXml(new TextDecoder().decode(bytes));
  return descendants(vml, "shape").flatMap((shape): Control | [] => {
    const data = child(shape, "ClientData");
    const setting = (name: string): string => textOf(child(data, name)).trim();
    const type = data?.attribs.ObjectType ?? "";
    if (!/^(?:Checkbox|Radio|Drop|List|Label|GBox)$/.test(type) || child(data, "UIObj")) return [];
    if (/visibility: ?hidden/.test(shape.attribs.style ?? "")) {
      omissions.add("shape");
      return [];
    }
    const [column = 0, , top = 0, inTop = 0, , , bottom = top, inBottom = 0] = setting("Anchor").split(",").map(Number);
    // A box is taller than a row, so its corner is often in the row above the one that it belongs to.
    const middle = (top + Math.min(inTop / USUAL_HEIGHT, 0.99) + bottom + Math.min(inBottom / USUAL_HEIGHT, 0.99)) / 2;
    const place = { row: type === "GBox" ? top : Math.floor(middle), column };
    const label = tidy(textOf(child(shape, "textbox")));
    if (type === "Label" || type === "GBox") return { ...place, text: label };
    if (type === "Checkbox" || type === "Radio") {
      const isTicked = child(data, "Checked") !== undefined && !/^[02]$/.test(setting("Checked"));
      return { ...place, text: [tickBox(isTicked), { text: label }] };
    }
    const chosen = Number(setting("Sel"));
    const text = chosen > 0 ? findChoice(setting("FmlaRange"), chosen - 1) : "";
    if (text === undefined) omissions.add("form control");
    return text ? { ...place, text } : [];
  });
}
