import { inGroupsOf } from "@/lib/base/collections";
import { type Box, boxAround, type Matrix, placeRectangle, transform } from "./geometry";

/** An annotation as pdf.js gives it. */
export type Annotation = {
  readonly id: string;
  readonly subtype: string;
  readonly rect: number[] | null;
  readonly annotationFlags: number;
  readonly hasAppearance: boolean;
  readonly quadPoints?: Float32Array | null;
  readonly url?: string;
  readonly contentsObj?: { readonly str: string };
  readonly titleObj?: { readonly str: string };
  readonly state?: string | null;
  readonly fieldType?: string;
  readonly fieldValue?: string | string[] | null;
  readonly alternativeText?: string;
  readonly textContent?: string[];
  readonly options?: { readonly exportValue: string; readonly displayValue: string }[];
  readonly password?: boolean;
  readonly checkBox?: boolean;
  readonly radioButton?: boolean;
  readonly exportValue?: string;
  readonly buttonValue?: string | null;
};

/** A form's control. `label` is its own name for itself, which a viewer shows when it is pointed at. */
export type Field = { readonly box: Box; readonly label?: string } & (
  | { readonly isTicked: boolean }
  | { readonly value: string }
);

export type Annotations = {
  readonly fields: Field[];
  readonly links: { readonly box: Box; readonly href: string }[];
  readonly struck: Box[];
  readonly comments: string[];
  readonly hiddenFields: number;
};

/** The flags Hidden and NoView. */
const UNSEEN = 2 | 32;
/** A free text's contents are what it shows, and a pop-up's are those of its parent. */
const NOT_COMMENTS = ["Link", "Widget", "Popup", "FreeText", "Watermark"];

/** Whether an annotation is read from its data and not from its looks. A signature's looks are all that it says. */
export function isReadFromData({ subtype, fieldType }: Annotation): boolean {
  return subtype === "Widget" ? fieldType !== "Sig" : ["StrikeOut", "Underline", "Squiggly", "Text"].includes(subtype);
}

export function readAnnotations(
  all: readonly Annotation[],
  switchedOff: ReadonlySet<string>,
  matrix: Matrix,
): Annotations {
  const isShown = ({ id, annotationFlags }: Annotation): boolean => !(annotationFlags & UNSEEN) && !switchedOff.has(id);
  const shown = all.filter(isShown);
  const listAreas = ({ quadPoints, rect }: Annotation): Box[] => {
    const corners = inGroupsOf(2, Array.from(quadPoints ?? [])).map(([x = 0, y = 0]) => transform(matrix, x, y));
    return corners.length > 0 ? inGroupsOf(4, corners).map(boxAround) : [placeRectangle(matrix, rect ?? [])];
  };
  return {
    fields: shown.flatMap((annotation) => readField(annotation, placeRectangle(matrix, annotation.rect ?? []))),
    links: shown.flatMap((link) => {
      const href = link.subtype === "Link" ? link.url : undefined;
      return href ? listAreas(link).map((box) => ({ box, href })) : [];
    }),
    struck: shown.filter(({ subtype }) => subtype === "StrikeOut").flatMap(listAreas),
    comments: shown.flatMap(readComment),
    hiddenFields: all.filter(
      (field) => !isShown(field) && /^(?:Tx|Ch)$/.test(field.fieldType ?? "") && readValue(field),
    ).length,
  };
}

function readField(annotation: Annotation, box: Box): Field[] {
  const { subtype, fieldType, fieldValue, checkBox, radioButton, alternativeText: label } = annotation;
  if (subtype === "FreeText" && !annotation.hasAppearance) return [{ box, value: annotation.contentsObj?.str ?? "" }];
  if (checkBox) return [{ box, label, isTicked: Boolean(fieldValue) && fieldValue !== "Off" }];
  if (radioButton) return [{ box, label, isTicked: Boolean(fieldValue) && fieldValue === annotation.buttonValue }];
  return fieldType === "Tx" || fieldType === "Ch" ? [{ box, label, value: readValue(annotation) }] : [];
}

function readValue({ fieldType, fieldValue, options = [], password, textContent = [] }: Annotation): string {
  if (password) return "";
  const values = [fieldValue ?? []].flat();
  const value = values
    .map((one) => options.find(({ exportValue }) => exportValue === one)?.displayValue ?? one)
    .join(", ");
  // A number is stored bare, and shown in the field's format.
  const shown = fieldType === "Tx" ? textContent.join(" ").trim() : "";
  const isFormatted = /^-?[\d.]+$/.test(value) && /\d/.test(shown) && shown.replaceAll(" ", "") !== value;
  return (isFormatted ? shown : value || shown).trim();
}

function readComment({ subtype, contentsObj, titleObj, state }: Annotation): string[] {
  const words = contentsObj?.str.trim();
  // A review's status is a comment that no viewer shows as one.
  if (!words || state || NOT_COMMENTS.includes(subtype)) return [];
  return [titleObj?.str.trim() ? `${titleObj.str.trim()}: ${words}` : words];
}
