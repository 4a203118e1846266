import type { List, ListLevel } from "../word/count-item";
import { type Fonts, readPlainText } from "./characters";
import { findGroups, findParam, type Group } from "./parse-rtf";

/** By the numbers that `\levelnfc` gives them. */
const SCHEMES: Record<number, string> = {
  1: "upperRoman",
  2: "lowerRoman",
  3: "upperLetter",
  4: "lowerLetter",
  22: "decimalZero",
  23: "bullet",
  255: "none",
};

/** The document's lists, by the numbers with which paragraphs refer to them. */
export function readLists(root: Group, fonts: Fonts): Map<number | undefined, List> {
  const definitions = new Map(
    findGroups(root, "list").map((list) => [
      findParam(list, "listid"),
      { levels: findGroups(list, "listlevel").map((level) => readLevel(level, fonts)), counts: [] },
    ]),
  );
  return new Map(
    findGroups(root, "listoverride").map((list) => {
      const { levels = [], counts = [] } = definitions.get(findParam(list, "listid")) ?? {};
      const restarts = findGroups(list, "lfolevel").flatMap((level, at): [number, number][] =>
        findParam(level, "listoverridestartat") ? [[at, findParam(level, "levelstartat") ?? 1]] : [],
      );
      return [findParam(list, "ls"), { levels, counts, restarts: new Map(restarts) }];
    }),
  );
}

function readLevel(level: Group, fonts: Fonts): ListLevel {
  const written = readPlainText(findGroups(level, "leveltext")[0], fonts, { font: findParam(level, "f"), fallback: 1 });
  // It begins with its length, and the characters 0 to 8 stand for the levels' numbers.
  const pattern = [...written.slice(1, 1 + written.charCodeAt(0))].map((character) =>
    character < "\t" ? `%${character.charCodeAt(0) + 1}` : character,
  );
  return {
    scheme: SCHEMES[findParam(level, "levelnfc") ?? 0] ?? "decimal",
    pattern: pattern.join(""),
    start: findParam(level, "levelstartat") ?? 1,
    restartedBy: findParam(level, "levelnorestart") ? 0 : undefined,
    isLegal: findParam(level, "levellegal") === 1,
  };
}
