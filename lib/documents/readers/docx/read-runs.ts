import type { TextRun } from "../../markdown/rich";
import { attribute, child, nameOf, textOf, type XmlElement } from "../archive/xml";
import { toBlank } from "../word/blends-in";
import { drawField, findFieldLink, toLink } from "../word/fields";
import type { NoteKind } from "../word/notes";
import { fromSymbolFont } from "../word/symbols";
import type { Content, Context } from "./context";
import { openControl } from "./open-control";
import { contentOf } from "./properties";
import { readDrawing } from "./read-drawing";
import { readEquation } from "./read-equation";
import { findLook, type Look } from "./styles";

const CHARACTERS = new Map(Object.entries({ tab: " ", ptab: " ", br: "\n", cr: "\n", noBreakHyphen: "-" }));

/** Adds what a paragraph, or something in one, shows. */
export function readRuns(parent: XmlElement | undefined, context: Context, content: Content): void {
  for (const xml of contentOf(parent)) {
    switch (nameOf(xml)) {
      case "pPr":
      case "del":
      case "moveFrom":
        break;
      case "r":
        readRun(xml, findLook(context, child(xml, "rPr")), context, content);
        break;
      case "sdt":
        readRuns(openControl(xml, context), context, content);
        break;
      case "hyperlink": {
        const href = toLink(context.story.targets.get(attribute(xml, "id") ?? ""), attribute(xml, "anchor"));
        readRuns(xml, { ...context, href }, content);
        break;
      }
      case "fldSimple": {
        const code = attribute(xml, "instr") ?? "";
        const drawn = child(xml, "r") ? null : drawField(code);
        if (drawn) content.runs.push(drawn);
        else readRuns(xml, { ...context, href: findFieldLink(code) ?? context.href }, content);
        break;
      }
      case "oMath": {
        const text = readEquation(xml);
        if (text === null) context.omissions.add("equation");
        content.runs.push({ text: text ?? "[…]" });
        break;
      }
      default:
        readRuns(xml, context, content);
    }
  }
}

function readRun(run: XmlElement, look: Look, context: Context, content: Content): void {
  const { fields, omissions } = context;
  const { isHidden, isCamouflaged, font, ...style } = look;
  const show = (shown: TextRun | null): void => {
    if (!shown) return;
    omissions.meetText(shown.text, isHidden || isCamouflaged);
    if (isHidden) return;
    if (isCamouflaged) content.runs.push({ text: toBlank(shown.text) });
    else content.runs.push({ ...style, href: fields.href ?? context.href, ...shown });
  };
  for (const xml of contentOf(run)) {
    const name = nameOf(xml);
    if (name === "fldChar") show(fields.takeMark(xml));
    else if (name === "instrText") fields.addCode(textOf(xml));
    else if (name === "rPr" || fields.hidesText) continue;
    else if (name === "AlternateContent") readRun(xml, look, context, content);
    else if (name === "ruby") readRuns(child(xml, "rubyBase"), context, content);
    else if (/^(?:drawing|pict|object)$/.test(name)) {
      if (isHidden) omissions.add("shape");
      else readObject(xml, context, content);
    } else if (/^(?:footnote|endnote|comment)Reference$/.test(name)) {
      const marks = isHidden ? [] : context.readNote(name.replace("Reference", "") as NoteKind, xml);
      for (const mark of marks) content.runs.push({ ...mark, struck: style.struck });
    } else show(context.replaced.get(xml) ?? { text: readCharacters(xml, font) });
  }
}

function readCharacters(xml: XmlElement, font: string | undefined): string {
  const name = nameOf(xml);
  if (name === "t") return fromSymbolFont(font, textOf(xml).replace(/[\r\n]/g, " "));
  if (name !== "sym") return CHARACTERS.get(name) ?? "";
  const code = Number.parseInt(attribute(xml, "char") ?? "", 16);
  return code ? fromSymbolFont(attribute(xml, "font") ?? font, String.fromCharCode(code)) : "";
}

/** Of another program's object, the file holds only a picture that can be shown. */
function readObject(xml: XmlElement, context: Context, content: Content): void {
  if (child(xml, "control")) context.omissions.add("form control");
  else {
    if (child(xml, "OLEObject") ?? child(xml, "objectEmbed")) context.omissions.add("embedded document");
    readDrawing(xml, context, content);
  }
}
