import { append, BLOCKS, type HtmlElement, namesOf, newElement } from "./element";

/** Deeper elements become neighbours, as in browsers, so that no walk exhausts the stack. */
const MAX_DEPTH = 200;
const MAX_CARRIED = 8;

const VOID = namesOf(
  "area base basefont br col embed en-media en-todo frame hr img input link meta param source track wbr",
);
/** These go on in the next block when their own ends before they do. */
const FORMATTING = namesOf("a b big code em font i nobr s small strike strong tt u");
/** A tag inside one of these closes nothing outside it. */
const WALLS = namesOf("caption object table td template th");
const HEADINGS = namesOf("h1 h2 h3 h4 h5 h6");
const CELLS = namesOf("caption td th");
const ROW_GROUPS = namesOf("tbody tfoot thead");
const TABLE_PARTS = namesOf("caption col colgroup tbody td tfoot th thead tr");

type Test = (name: string) => boolean;
const isWall: Test = (name) => WALLS.has(name);
const isTable: Test = (name) => name === "table";
const isBlock: Test = (name) => BLOCKS.has(name);
const endsSearchForItem: Test = (name) => isBlock(name) && !/^(?:address|div|p)$/.test(name);

/** Nests tags by those rules of the HTML standard's tree construction that decide what a page shows. */
export class TreeBuilder {
  readonly root = newElement("html");
  private readonly body = newElement("body");
  private readonly stack = [this.root, this.body];
  /** Formatting that was cut off before its end tag, outermost first. */
  private carried: HtmlElement[] = [];

  constructor() {
    append(this.root, this.body);
  }

  addText(text: string): void {
    if (text.trim()) this.resumeFormatting();
    append(this.current, text);
  }

  open(name: string, attributes: Record<string, string>): HtmlElement | undefined {
    if (name === "html" || name === "body")
      Object.assign((name === "html" ? this.root : this.body).attributes, attributes);
    if (/^(?:html|head|body)$/.test(name)) return undefined;
    if (TABLE_PARTS.has(name)) {
      if (this.find(isTable) === -1) return undefined;
      this.makeRoomInTable(name);
    } else {
      this.closeImplied(name);
      if (!isBlock(name)) this.resumeFormatting();
    }
    return this.push(name, attributes);
  }

  close(name: string): void {
    if (name === "br") this.open(name, {});
    else if (FORMATTING.has(name)) this.closeFormatting(name);
    else if (HEADINGS.has(name)) this.closeNearest((open) => HEADINGS.has(open), isWall);
    else if (name === "table" || TABLE_PARTS.has(name)) this.closeNearest((open) => open === name, isTable);
    else {
      const endsBlocks = isBlock(name) || /^(?:button|noscript|object|iframe|template|svg|video)$/.test(name);
      const stops: Test =
        name === "li" ? (open) => isWall(open) || /^[ou]l$/.test(open) : endsBlocks ? isWall : isBlock;
      if (!this.closeNearest((open) => open === name, stops) && name === "p") append(this.current, newElement("p"));
    }
  }

  /** Ends the element that has just been opened. */
  closeEmpty(name: string): void {
    if (this.current.name === name && this.stack.length > 2) this.stack.pop();
  }

  isOpen(element: HtmlElement): boolean {
    return this.stack.includes(element);
  }

  isForeign(): boolean {
    return this.find((name) => name === "svg" || name === "math") !== -1;
  }

  private get current(): HtmlElement {
    return this.stack.at(-1) ?? this.body;
  }

  private push(name: string, attributes: Record<string, string> = {}): HtmlElement {
    const element = newElement(name, attributes);
    if (this.stack.length >= MAX_DEPTH && !VOID.has(name)) this.stack.pop();
    append(this.current, element);
    if (!VOID.has(name)) this.stack.push(element);
    return element;
  }

  /** The place of the innermost open element that is wanted, or -1. The body is never found, and so never closed. */
  private find(isWanted: Test, stops?: Test): number {
    for (let at = this.stack.length - 1; at > 1; at--) {
      const { name } = this.stack[at] as HtmlElement;
      if (isWanted(name)) return at;
      if (stops?.(name)) break;
    }
    return -1;
  }

  private closeNearest(isWanted: Test, stops: Test): boolean {
    const at = this.find(isWanted, stops);
    if (at !== -1) this.closeFrom(at);
    return at !== -1;
  }

  private closeFrom(at: number): void {
    const closed = this.stack.splice(at);
    const cutOff = closed.slice(1).filter(({ name }) => FORMATTING.has(name));
    this.carried = closed.some(({ name }) => isWall(name)) ? [] : [...cutOff, ...this.carried].slice(-MAX_CARRIED);
  }

  private resumeFormatting(): void {
    if (/^(?:script|style|title|textarea|table|tbody|tr)$/.test(this.current.name)) return;
    for (const { name, attributes } of this.carried.splice(0)) this.push(name, attributes);
  }

  private closeImplied(name: string): void {
    if (name === "li") this.closeNearest((open) => open === "li", endsSearchForItem);
    if (name === "dd" || name === "dt") this.closeNearest((open) => /^d[dt]$/.test(open), endsSearchForItem);
    if (name === "table") this.closeNearest(isTable, (open) => CELLS.has(open));
    if (name === "a") this.closeFormatting(name);
    if (/^opt(?:ion|group)$/.test(name)) this.closeNearest((open) => open === "option", isBlock);
    if (/^(?:optgroup|button|rt|rp)$/.test(name) && /^(?:optgroup|button|rt|rp)$/.test(this.current.name))
      this.stack.pop();
    if (/^(?:input|select|textarea)$/.test(name)) this.closeNearest((open) => open === "select", isBlock);
    if (isBlock(name)) this.closeNearest((open) => open === "p", isWall);
    if (HEADINGS.has(name) && HEADINGS.has(this.current.name)) this.stack.pop();
  }

  /** Closes the cell, row or group before, and opens those that were left out. */
  private makeRoomInTable(name: string): void {
    const isCell = name === "td" || name === "th";
    const isInGroup = isCell || name === "tr";
    const at = this.find((open) => isTable(open) || (isInGroup && ROW_GROUPS.has(open)) || (isCell && open === "tr"));
    this.stack.length = at + 1;
    this.carried = [];
    if (isInGroup && isTable(this.current.name)) this.push("tbody");
    if (isCell && this.current.name !== "tr") this.push("tr");
  }

  private closeFormatting(name: string): void {
    const waiting = this.carried.findLastIndex((element) => element.name === name);
    const at = this.find((open) => open === name, isWall);
    if (waiting !== -1) this.carried.splice(waiting, 1);
    else if (at === -1) return;
    else if (this.stack.slice(at).some((open) => isBlock(open.name))) this.endAroundBlocks(at);
    else this.closeFrom(at);
  }

  /** In `<s><p>old</s> new</p>` the paragraph stays open, and only what it holds so far is struck. */
  private endAroundBlocks(at: number): void {
    const [ended] = this.stack.splice(at, 1) as [HtmlElement];
    append(this.stack[at - 1] as HtmlElement, ended.children.pop() ?? "");
    for (const open of this.stack.slice(at)) {
      const copy = newElement(ended.name, ended.attributes);
      const done = open.children.splice(0, open.children.length - (open === this.current ? 0 : 1));
      for (const child of done) append(copy, child);
      copy.parent = open;
      open.children.unshift(copy);
    }
  }
}
