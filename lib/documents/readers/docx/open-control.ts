import { type TextRun, tickBox } from "../../markdown/rich";
import { attribute, child, descendants, textOf, type XmlElement } from "../archive/xml";
import type { Context } from "./context";
import { isOn } from "./properties";

/** Gives a content control's content, having noted what to show for its text where that says less than its state. */
export function openControl(control: XmlElement, { replaced }: Context): XmlElement | undefined {
  const [properties, content] = [child(control, "sdtPr"), child(control, "sdtContent")];
  const listTexts = (): XmlElement[] => [...descendants(content, "sym"), ...descendants(content, "t")];
  const replaceAll = (run: TextRun): void => {
    for (const [at, text] of listTexts().entries()) replaced.set(text, at === 0 ? run : { text: "" });
  };
  const box = child(properties, "checkbox");
  const day = attribute(child(properties, "date"), "fullDate")?.slice(0, 10);
  if (box) {
    const [glyph] = listTexts();
    const run = tickBox(isOn(child(box, "checked")));
    if (glyph) replaced.set(glyph, { ...run, text: run.text + textOf(glyph).replace(/^\s*\S/u, "") });
  } else if (isOn(child(properties, "showingPlcHdr"))) replaceAll({ text: "" });
  else if (day && isInDigits(day, listTexts().map(textOf).join(""))) replaceAll({ text: day });
  return content;
}

/** "03/04/2025" could be either of two days, and the control knows which. */
function isInDigits(day: string, shown: string): boolean {
  const [, first, second] = /^\s*(\d\d?)[/-](\d\d?)[/-](?:\d\d){1,2}\s*$/.exec(shown) ?? [];
  const [, month, date] = day.split("-").map(Number);
  return [`${date} ${month}`, `${month} ${date}`].includes(`${Number(first)} ${Number(second)}`);
}
