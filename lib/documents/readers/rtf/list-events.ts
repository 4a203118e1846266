import iconv from "iconv-lite";
import rtf from "rtf-stream-parser";
import { bufferOf } from "../decode-text";

/** `within` is the innermost destination: "" for the body, else such as "footnote", "title" or "listtext". */
export type RtfEvent = { readonly within: string } & (
  | { readonly text: string }
  | { readonly word: string; readonly param?: number }
);

type Group = { within: string; font: number; fallback: number; hidden: boolean };
type Token = { readonly type: number; readonly word?: string; readonly param?: number; readonly data?: Buffer };

const [OPEN, CLOSE] = [0, 1];
const KEPT = /^(?:footnote|annotation|listtext|pntext|info|title|author|creatim|fonttbl|stylesheet|shpinst|shptxt)$/;
const IGNORED = /^(?:colortbl|pict|fldinst|objdata|sp|shprslt|nonesttables|header[lrf]?|footer[lrf]?|pn|xe|tc)$/;
const CHARACTERS: Record<string, string> = {
  ...{ tab: " ", line: "\n", emdash: "—", endash: "–", bullet: "•", emspace: " ", enspace: " " },
  ...{ lquote: "‘", rquote: "’", ldblquote: "“", rdblquote: "”", "~": " ", _: "-", "\\": "\\", "{": "{", "}": "}" },
};
/** A font's character set as a code page. */
const CODE_PAGES: Record<number, string> = {
  ...{ 77: "macintosh", 128: "cp932", 129: "cp949", 134: "cp936", 136: "cp950", 161: "cp1253", 162: "cp1254" },
  ...{ 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250" },
  0: "cp1252",
};

/** Resolves RTF's groups, code pages and escapes, leaving text and the control words that shape it. */
export async function listEvents(bytes: Uint8Array): Promise<{ events: RtfEvent[]; isComplete: boolean }> {
  const events: RtfEvent[] = [];
  const outer: Group[] = [];
  const fonts = new Map<number, string | undefined>();
  let group: Group = { within: "", font: -1, fallback: 1, hidden: false };
  let [codePage, toSkip, isOptional] = ["cp1252", 0, false];
  let pending: Buffer[] = [];
  const say = (text: string): void => {
    if (text && !group.hidden && group.within !== "ignored") events.push({ within: group.within, text });
  };

  const take = ({ type, word = "", param, data }: Token): void => {
    if (data && word !== "bin") {
      if (group.within !== "ignored") pending.push(data.subarray(toSkip));
      toSkip = Math.max(0, toSkip - data.length);
      return;
    }
    // The bytes of one character may come in several tokens.
    if (pending.length > 0) say(iconv.decode(Buffer.concat(pending), fonts.get(group.font) ?? codePage));
    [pending, toSkip] = [[], 0];
    if (type === OPEN) outer.push({ ...group });
    else if (type === CLOSE) group = outer.pop() ?? group;
    else if (group.within === "ignored" || word === "*") isOptional = true;
    else if (KEPT.test(word)) group.within = word === "shptxt" ? "" : word;
    else if (IGNORED.test(word) || (isOptional && !/^cs$/.test(word))) group.within = "ignored";
    else if (word === "u") say(String.fromCharCode(param ?? 32));
    else if (word === "uc") group.fallback = param ?? 1;
    else if (word === "f" || word === "deff") group.font = param ?? 0;
    else if (word === "fcharset") fonts.set(group.font, CODE_PAGES[param ?? 1]);
    else if (word === "ansicpg" && iconv.encodingExists(`cp${param}`)) codePage = `cp${param}`;
    else if (word === "v" || word === "deleted") group.hidden = param !== 0;
    else if (word === "plain") group.hidden = false;
    else if (Object.hasOwn(CHARACTERS, word)) say(CHARACTERS[word] ?? "");
    if (word === "u") toSkip = group.fallback;
    if (word && (group.within !== "ignored" || word === "pict")) events.push({ within: group.within, word, param });
    if (word !== "*") isOptional = false;
  };

  const tokens = new rtf.Tokenize();
  await new Promise((resolve, reject) =>
    tokens.on("data", take).on("end", resolve).on("error", reject).end(bufferOf(bytes)),
  );
  return { events, isComplete: outer.length === 0 };
}
