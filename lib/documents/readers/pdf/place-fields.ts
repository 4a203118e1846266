import { splitWhere } from "@/lib/base/collections";
import { tickBox } from "../../markdown/rich";
import { type Glyph, isSpace, makeGlyph } from "./drawing";
import type { GridCell } from "./find-grids";
import { type Box, grow, heightOf, holds, middleOf, touches, widthOf } from "./geometry";
import type { Line } from "./group-glyphs";
import { indexBoxes } from "./index-boxes";
import { boxOf } from "./join-labels";
import type { Field } from "./read-annotations";

/** A line, where it lies, and the lines of fields that are read just before and after it. */
type Label = { readonly line: Line; readonly box: Box; readonly before: Line[]; readonly after: Line[] };
type Sheet = {
  readonly page: Box;
  readonly isFromRight: boolean;
  readonly findCell: (glyph: Glyph) => GridCell | undefined;
};

/** What is printed under a field for those who fill the form in by hand. */
const BLANK = /^[_.…☐□◻○◯ ]$/;
/** In points: how far a tick box may be from its own label, and the size of a field that has none. */
const [NEAR, SIZE] = [30, 10];

/** Sets each field beside its label: a value after it, and a tick box before it. */
export function placeFields(lines: readonly Line[], fields: readonly Field[], sheet: Sheet): Line[] {
  if (fields.length === 0) return [...lines];
  const findFields = indexBoxes(fields, sheet.page);
  const labels = lines
    .flatMap((line) => cutAtFields(line, findFields))
    .map((line): Label => ({ line, box: boxOf(line), before: [], after: [] }));
  const form = new Form(labels, findFields, sheet);
  const direction = sheet.isFromRight ? -1 : 1;
  const rows = splitWhere(
    fields.filter(({ box }) => touches(box, sheet.page)).sort((a, b) => rowOf(a.box).top - rowOf(b.box).top),
    (field, before) => !touches(rowOf(field.box), rowOf(before.box)),
  );
  for (const row of rows) form.placeRow(row.sort((a, b) => (a.box.left - b.box.left) * direction));
  const kept = moveChoices(labels, sheet.page);
  return [...form.opening, ...kept.flatMap(({ before, line, after }) => [...before, line, ...after])].filter(
    ({ glyphs }) => glyphs.length > 0,
  );
}

/** Some programs draw the labels of tick boxes last of all. Puts each after the question that it is under or beside. */
function moveChoices(labels: readonly Label[], page: Box): Label[] {
  const findLabels = indexBoxes(labels, page);
  const questions = new Map<Label, Label[]>();
  let row: Label[] = [];
  let last: Label | undefined;
  return labels.filter((label) => {
    const { box, line } = label;
    const isLate = last && last.box.top > box.bottom && line.glyphs.some(({ field }) => field === "tick");
    const near = isLate ? findLabels({ ...box, left: box.left - NEAR * 4, top: box.top - NEAR }) : [];
    const [nearest] = near
      .filter((other) => questions.has(other) && other.box.top < box.bottom)
      .sort((a, b) => b.box.bottom - a.box.bottom || b.box.left - a.box.left);
    const question = nearest && questions.get(nearest);
    if (!question) {
      // The choices come after all of a row.
      if (last && touches(rowOf(last.box), box)) row.push(label);
      else row = [label];
      questions.set(label, row);
      last = label;
    } else {
      questions.set(label, question);
      question.at(-1)?.after.push(...label.before, line, ...label.after);
    }
    return !question;
  });
}

/** The band across the page in which a field's first line lies. */
function rowOf(box: Box): Box {
  const y = box.top + Math.min(heightOf(box), 24) / 2;
  return { left: -Infinity, right: Infinity, top: y - 3, bottom: y + 3 };
}

/** The stretches of a line on either side of the fields that lie in it. */
function cutAtFields(line: Line, findFields: (box: Box) => Field[]): Line[] {
  const boxes = findFields(boxOf(line)).flatMap((field) => ("value" in field && !field.value ? [] : [field.box]));
  const isBlank = (glyph: Glyph, at: number): boolean =>
    BLANK.test(glyph.text) &&
    boxes.some((box) => holds(grow(box, glyph.text === "_" ? NEAR : 0, 2), middleOf(glyph.box))) &&
    (glyph.text !== "." || [-1, 1].some((step) => line.glyphs[at + step]?.text === "."));
  const kept = line.glyphs.filter((glyph, at) => !isBlank(glyph, at));
  const passed = (glyph: Glyph): number => boxes.filter((box) => middleOf(box).x < glyph.left).length;
  const isOver = (box: Box): boolean =>
    kept.some((glyph) => !isSpace(glyph) && holds(grow(box, -widthOf(box) / 3, 0), middleOf(glyph.box)));
  const stretches = boxes.some(isOver) ? [kept] : splitWhere(kept, (glyph, before) => passed(glyph) !== passed(before));
  return stretches.flatMap((glyphs) => {
    const start = glyphs.findIndex((glyph) => !isSpace(glyph));
    return start === -1 ? [] : [{ glyphs: glyphs.slice(start), cell: line.cell }];
  });
}

class Form {
  /** Fields that lie above all text. */
  readonly opening: Line[] = [];
  private readonly findLabels: (box: Box) => Label[];
  /** The lines into which others were taken. */
  private readonly moved = new Map<Line, Line>();

  constructor(
    labels: readonly Label[],
    private readonly findFields: (box: Box) => Field[],
    private readonly sheet: Sheet,
  ) {
    this.findLabels = indexBoxes(labels, sheet.page);
  }

  placeRow(row: readonly Field[]): void {
    const ticks = row.filter((field) => "isTicked" in field);
    // "Yes ☐ No ☐" and "☐ Yes ☐ No" differ only at their ends, so a row is judged as a whole.
    const [behind = 0, ahead = 0] = [-1, 1].map((way) =>
      ticks.reduce((sum, { box }) => sum + Math.min(this.findBeside(box, way)?.gap ?? NEAR * 2, NEAR * 2), 0),
    );
    let anchor: Label | undefined;
    for (const field of row) {
      if ("isTicked" in field) anchor = this.placeTick(field, behind < ahead - 4 ? -1 : 1, ticks.length === 1, anchor);
      else if (field.value) anchor = this.placeValue(field, row.length === 1, anchor);
    }
  }

  private placeTick(
    field: Field & { isTicked: boolean },
    way: number,
    isSole: boolean,
    anchor?: Label,
  ): Label | undefined {
    const { text } = tickBox(field.isTicked);
    const [nearest, other] = [way, -way].map((side) => this.findBeside(field.box, side));
    const isOnlyPair = isSole && this.findLabels(rowOf(field.box)).length === 1;
    const beside = [nearest, isSole ? other : undefined].find((side) => side && (side.gap <= NEAR || isOnlyPair));
    const cell = this.cellOf(field);
    // The box's own frame may be part of a form's grid. Any larger cell is a table's, in which the box stays.
    const hasOwnCell = cell && cell !== beside?.label.line.cell && widthOf(cell.box) > widthOf(field.box) + 6;
    if (!beside || hasOwnCell) return this.placeAlone(field, text, "tick", anchor);
    this.attach(beside.label, -1, text, field.box, "tick");
    return beside.label;
  }

  private placeValue(field: Field & { value: string }, isSole: boolean, anchor?: Label): Label | undefined {
    const { box, value } = field;
    const cell = this.cellOf(field);
    const [behind, ahead] = [-1, 1].map((way) => {
      const beside = this.findBeside(box, way);
      return beside?.label.line.cell === cell ? beside : undefined;
    });
    const isNamed = behind && (isSole || behind.gap <= NEAR || this.endOf(behind.label) === ":");
    const label = isNamed ? behind.label : behind ? undefined : this.findAbove(box, cell);
    if (!label) {
      const name = field.label && isSole && !cell && !ahead ? `${field.label.replace(/:\s*$/, "")}: ` : "";
      return this.placeAlone(field, name + value, "value", anchor);
    }
    // Words that follow closely go on with the sentence, unless they name the next field.
    const goesOn =
      isNamed && ahead && ahead.gap <= SIZE * 1.5 && !/^\p{Lu}/u.test(ahead.label.line.glyphs[0]?.text ?? "");
    if (!goesOn && /[\p{L})]/u.test(this.endOf(label))) this.attach(label, 1, ":");
    this.attach(label, 1, value, isNamed ? box : undefined, "value");
    if (goesOn) {
      const [into, from] = [this.lineOf(label), ahead.label.line];
      if (into !== from) into.glyphs.splice(this.sheet.isFromRight ? 0 : Infinity, 0, ...from.glyphs.splice(0));
      this.moved.set(from, into);
    }
    return label;
  }

  /** As a line of its own, after what is beside it or else above it. */
  private placeAlone(field: Field, text: string, kind: Glyph["field"], anchor?: Label): Label | undefined {
    const row = rowOf(field.box);
    const behind = this.findBeside(field.box, -1)?.label ?? anchor;
    const ahead = this.findBeside(field.box, 1)?.label;
    const level = [behind, ahead].find((label) => label && touches(label.box, row));
    const like = (level && this.lineOf(level).glyphs[0]) ?? { y: row.bottom, size: SIZE };
    const line = { glyphs: [makeGlyph(text, field.box, like, kind)], cell: this.cellOf(field) };
    if (!behind && ahead) {
      ahead.before.push(line);
      return undefined;
    }
    const label =
      behind ??
      this.findLabels({ ...row, top: 0 })
        .sort((a, b) => a.box.bottom - b.box.bottom || a.box.left - b.box.left)
        .at(-1);
    (label?.after ?? this.opening).push(line);
    return label;
  }

  /** Adds a glyph at the start (-1) or the end (1) of a label's line. It reaches `box`, if that is on its side. */
  private attach(label: Label, way: number, text: string, box?: Box, kind?: Glyph["field"]): void {
    const { glyphs } = this.lineOf(label);
    const isOnRight = way > 0 !== this.sheet.isFromRight;
    while (isOnRight && glyphs.length > 1 && isSpace(glyphs.at(-1) as Glyph)) glyphs.pop();
    const end = (isOnRight ? glyphs.at(-1) : glyphs[0]) as Glyph;
    const [left, right] = isOnRight
      ? [end.right, Math.max(end.right, box?.right ?? 0)]
      : [Math.min(end.left, box?.left ?? Infinity), end.left];
    const glyph = makeGlyph(text, { ...end.box, left, right }, end, kind);
    glyphs.splice(isOnRight ? glyphs.length : 0, 0, kind ? glyph : { ...glyph, font: end.font });
  }

  /** The nearest label on the field's row, behind it (-1) or ahead (1), with no other field between. */
  private findBeside(box: Box, way: number): { label: Label; gap: number } | undefined {
    const isOnRight = way > 0 !== this.sheet.isFromRight;
    const gapTo = (other: Box): number => (isOnRight ? other.left - box.right : box.left - other.right);
    const isOnSide = (other: Box): boolean => other !== box && gapTo(other) > -Math.min(widthOf(box) / 2, SIZE);
    const [label] = this.findLabels(rowOf(box))
      .filter((other) => isOnSide(other.box))
      .sort((a, b) => gapTo(a.box) - gapTo(b.box));
    if (!label) return undefined;
    const gap = gapTo(label.box);
    return this.findFields(rowOf(box)).some((other) => isOnSide(other.box) && gapTo(other.box) < gap)
      ? undefined
      : { label, gap };
  }

  /** A label set just over the field, or inside its top edge, that names no other. */
  private findAbove(box: Box, cell?: GridCell): Label | undefined {
    const over = this.findLabels({ ...box, top: box.top - SIZE * 1.4, bottom: box.top + 2 });
    const label = over.sort((a, b) => a.box.bottom - b.box.bottom).at(-1);
    const glyphs = label ? this.lineOf(label).glyphs : [];
    return label?.line.cell === cell && glyphs.every(({ field }) => field !== "value") ? label : undefined;
  }

  private lineOf({ line }: Label): Line {
    return this.moved.get(line) ?? line;
  }

  private endOf(label: Label): string {
    const glyphs = this.lineOf(label).glyphs.filter((glyph) => !isSpace(glyph));
    return glyphs.at(this.sheet.isFromRight ? 0 : -1)?.text ?? "";
  }

  private cellOf({ box }: Field): GridCell | undefined {
    return this.sheet.findCell(makeGlyph("", box, { y: 0, size: SIZE }));
  }
}
