import { Parser } from "htmlparser2";
import { tidy } from "../markdown/flatten";
import { bufferOf } from "../readers/decode-text";

type Label = { readonly start: number; readonly box: Record<string, string>; words: string };

const LINE_EMS = 1.3;
const BREAKS = ["br", "p", "div", "li"];

/**
 * Diagram tools write their labels as HTML inside the SVG, which only a browser draws. This puts plain SVG text in the
 * middle of each such box. Inside a `switch`, the file has given its own.
 */
export function drawLabels(bytes: Uint8Array): Uint8Array {
  if (!bufferOf(bytes).includes("<foreignObject")) return bytes;
  const svg = bufferOf(bytes).toString();
  const open: string[] = [];
  let [written, copiedTo] = ["", 0];
  let label: Label | null = null;
  const parser = new Parser(
    {
      onopentag(name, box) {
        if (name === "foreignObject" && open.at(-1) !== "switch")
          label ??= { start: parser.startIndex, box, words: "" };
        if (label && BREAKS.includes(name)) label.words += "\n";
        open.push(name);
      },
      ontext(text) {
        if (label && !["style", "script"].includes(open.at(-1) ?? "")) label.words += text.replaceAll("\n", " ");
      },
      onclosetag(name) {
        open.pop();
        if (name !== "foreignObject" || !label) return;
        written += svg.slice(copiedTo, label.start) + writeLabel(label);
        [copiedTo, label] = [parser.endIndex + 1, null];
      },
    },
    { xmlMode: true },
  );
  parser.end(svg);
  return Buffer.from(written + svg.slice(copiedTo));
}

function writeLabel({ box, words }: Label): string {
  const middle = (from = "", size = ""): number => (Number.parseFloat(from) || 0) + (Number.parseFloat(size) || 0) / 2;
  const place = `x="${middle(box.x, box.width)}" y="${middle(box.y, box.height)}"`;
  const lines = words.split("\n").map(tidy).filter(Boolean);
  return lines
    .map((line, at) => {
      const drop = 0.35 + LINE_EMS * (at - (lines.length - 1) / 2);
      const escaped = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
      return `<text ${place} dy="${drop}em" text-anchor="middle" style="fill:#222;stroke:none">${escaped}</text>`;
    })
    .join("");
}
