export type Word = { readonly word: string; readonly param?: number; readonly binary?: string };

/** `name` is its first control word. An optional group is for programs that know that word, and others skip it. */
export type Group = { name?: string; isOptional?: boolean; readonly items: Item[] };

/** Text is still in the file's bytes, one to a character, since its font decides the encoding. */
export type Item = string | Word | Group;

const TOKEN = /\\([a-zA-Z]+)(-?\d+)? ?|\\'([\da-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)|./sy;

/** The file's outermost group. */
export function parseRtf(source: string): { root: Group; isComplete: boolean } {
  const root: Group = { items: [] };
  const open: Group[] = [];
  const lastWord = source.lastIndexOf("\\");
  let group = root;
  TOKEN.lastIndex = source.indexOf("{") + 1;
  for (let token = TOKEN.exec(source); token; token = TOKEN.exec(source)) {
    const [, word, digits, hex, symbol, brace, text] = token;
    if (brace === "{") {
      open.push(group);
      group = { items: [] };
    } else if (brace === "}") {
      // A stray brace does not end the document while control words follow.
      const outer = open.pop();
      if (!outer && token.index > lastWord) return { root, isComplete: true };
      outer?.items.push(preferUnicode(group));
      group = outer ?? root;
    } else if (word === "bin") {
      const start = TOKEN.lastIndex;
      TOKEN.lastIndex = Math.min(source.length, start + Math.max(0, Number(digits ?? 0)));
      group.items.push({ word, binary: source.slice(start, TOKEN.lastIndex) });
    } else if (word) {
      if (group.items.length === 0) group.name = word;
      group.items.push({ word, param: digits === undefined ? undefined : Number(digits) });
    } else if (symbol === "*") group.isOptional ||= group.items.length === 0;
    else if (symbol && !"\\{}".includes(symbol)) group.items.push({ word: /[\r\n]/.test(symbol) ? "par" : symbol });
    else addText(group, hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (symbol ?? text ?? ""));
  }
  for (const outer of open.reverse()) {
    outer.items.push(group);
    group = outer;
  }
  return { root, isComplete: false };
}

function addText({ items }: Group, text: string): void {
  const last = items.at(-1);
  if (typeof last === "string") items[items.length - 1] = last + text;
  else if (text) items.push(text);
}

/** `\upr` holds its text twice: in the code page, and in Unicode. */
function preferUnicode(group: Group): Group {
  const unicode = group.name === "upr" && listGroups(group).find(({ name }) => name === "ud");
  return unicode ? { items: unicode.items } : group;
}

export function isGroup(item: Item): item is Group {
  return typeof item !== "string" && "items" in item;
}

export function listWords(group: Group | undefined): Word[] {
  return group?.items.filter((item) => typeof item !== "string" && "word" in item) ?? [];
}

export function listGroups(group: Group | undefined): Group[] {
  return group?.items.filter(isGroup) ?? [];
}

/** The groups of a name at any depth, but not those inside one another. */
export function findGroups(group: Group | undefined, name: string): Group[] {
  return listGroups(group).flatMap((inner) => (inner.name === name ? [inner] : findGroups(inner, name)));
}

/** The number of one of a group's own control words. A word with no number is a switch that is on. */
export function findParam(group: Group | undefined, name: string): number | undefined {
  const found = listWords(group).find(({ word }) => word === name);
  return found && (found.param ?? 1);
}

/** A group's own text, undecoded. */
export function bytesIn(group: Group | undefined): string {
  return group?.items.filter((item) => typeof item === "string").join("") ?? "";
}
