import { attribute, child, childElements, children, descendants, type XmlElement } from "../archive/xml";
import { type KeepPicture, Refused } from "../draft";
import { Notes } from "../word/notes";
import { Omissions } from "../word/omissions";
import type { WordBlock } from "../word/to-block";
import { readVariables, type Variables } from "./is-hidden";
import { type ListPlace, Numbering } from "./numbering";
import type { OpenDocument } from "./open-document";
import type { Look, Style } from "./styles";

/** What an element inherits from those around it. */
export type Scope = {
  readonly look: Look;
  readonly list?: ListPlace;
  /** The style of the shape that it is in. */
  readonly shapeStyle?: Style;
};

type ReadBlocks = (parent: XmlElement | undefined, scope: Scope, reading: Reading) => WordBlock[];

/** In cells and characters. A few bytes can ask for a cell to be repeated a billion times. */
const MOST_REPEATED = 20_000_000;

/** What is known and gathered while one document is read. */
export class Reading {
  readonly notes = new Notes();
  readonly omissions = new Omissions();
  readonly numbering: Numbering;
  /** Form controls by id. */
  readonly controls: ReadonlyMap<string | undefined, XmlElement>;
  /** The ids of tracked deletions, and of those among them whose range has begun and not ended. */
  readonly deletions: ReadonlySet<string | undefined>;
  readonly openDeletions = new Set<string | undefined>();
  readonly hiddenLayers: ReadonlySet<string | undefined>;
  readonly variables: Variables;
  /** The size of all the copies that repeats have made so far. */
  repeated = 0;

  constructor(
    readonly document: OpenDocument,
    readonly keepPicture: KeepPicture,
    private readonly blockReader: ReadBlocks,
  ) {
    const { body, styles } = document;
    this.numbering = new Numbering(styles);
    const forms = [body, ...childElements(body)].flatMap((holder) => descendants(child(holder, "forms"), "form"));
    this.controls = new Map(forms.flatMap(childElements).map((control) => [attribute(control, "id"), control]));
    const changes = children(child(body, "tracked-changes"), "changed-region");
    this.deletions = new Set(changes.filter((one) => child(one, "deletion")).map((one) => attribute(one, "id")));
    this.variables = readVariables(childElements(child(body, "user-field-decls")));
    const hidden = childElements(child(styles.masters, "layer-set")).filter(isOffScreen);
    this.hiddenLayers = new Set(hidden.map((layer) => attribute(layer, "name")));
  }

  /** Blocks lie within notes, frames and cells, which lie within blocks. */
  readBlocks(parent: XmlElement | undefined, scope: Scope = { look: {} }): WordBlock[] {
    return this.blockReader(parent, scope, this);
  }

  /** Called before anything is copied. */
  chargeRepeats(size: number): void {
    this.repeated += size;
    if (this.repeated > MOST_REPEATED) {
      throw new Refused("The file repeats more cells than the limit allows. Split it and add the parts.");
    }
  }
}

/** For a shape or a layer. */
export function isOffScreen(element: XmlElement): boolean {
  const display = attribute(element, "display");
  return display === "none" || display === "printer";
}
