import { groupBy } from "@/lib/base/collections";
import { stemOf } from "@/lib/sources/formats";
import { writeInline } from "../markdown/write";
import { type OpenPicture, openPicture } from "../pictures/open-picture";
import type { PictureWords } from "../rendered";
import type { Draft, ReaderInput } from "./draft";
import { glueBetween, isUnspaced } from "./join-lines";
import { LIMITS } from "./limits";
import { findRecogniser, meanConfidence, type RecognisedWord, toParagraphs } from "./recognise-text";
import { type Flow, writeFlow } from "./write-flow";

type Reading = PictureWords & Pick<Draft, "warnings">;

const OCR_PIXELS = 12_000_000;
/** Higher than for a scanned page, which is known to hold text. In a photograph, tesseract finds letters in leaves. */
const MIN_CONFIDENCE = 75;
/** A line of fewer words is a label. */
const STATEMENT_WORDS = 3;
const RUNNING_TEXT = { inLongLines: 0.5, sure: 0.9 };
const ONLY_SHOWN = "Its words may be misread, and are not compiled: they seem to be only labels or are hard to read.";
const NO_WORDS = { markdown: "", makesStatements: false };

/** A picture that states nothing is silent, so it gets no page. */
export async function read({ name, bytes, keepPicture, pictureWords }: ReaderInput): Promise<Draft> {
  const shown = writeInline([{ text: stemOf(name), picture: keepPicture(bytes) }]);
  const picture = await openPicture(bytes);
  if ("fault" in picture) return { parts: [{ markdown: shown, voice: "silent" }] };
  const reading: Reading = pictureWords ?? (await recognise(picture));
  const { markdown, makesStatements, warnings = [] } = reading;
  const voice = makesStatements ? undefined : "silent";
  const hasPages = picture.format === "tiff" && picture.pages > 1;
  const laterPages = `Only the first of its ${picture.pages} pages is shown and read. Save it as .pdf to have them all.`;
  return {
    parts: [
      { markdown, voice },
      { markdown: shown, voice },
    ],
    unread: hasPages ? [laterPages] : [],
    warnings: markdown && !makesStatements ? [ONLY_SHOWN] : warnings,
  };
}

/** That nothing could look is a warning and not an unread part, since most pictures have no words to miss. */
async function recognise(picture: OpenPicture): Promise<Reading> {
  const unread = (why: string): Reading => ({ ...NO_WORDS, warnings: [`Any words in it are not read: ${why}.`] });
  const recogniser = await findRecogniser(Date.now() + LIMITS.ocrSeconds * 1000);
  if (!recogniser) return unread("that takes tesseract, or a model that reads pictures");
  try {
    // Letters on a screen are too small for tesseract as they are.
    const enlarged = picture.draw(OCR_PIXELS, { enlarge: picture.width < 2000 ? 2 : 1 });
    const page = await enlarged.flatten({ background: "white" }).greyscale().png({ compressionLevel: 1 }).toBuffer();
    return readWords(await recogniser(page));
  } catch {
    return unread("tesseract could not be run on it");
  }
}

/** Keeps or drops whole paragraphs, since a sentence with a word missing may say the opposite. */
function readWords(words: readonly RecognisedWord[]): Reading {
  const found = [...groupBy(words, ({ paragraph }) => paragraph).values()];
  const isLegible = (some: readonly RecognisedWord[]): boolean =>
    meanConfidence(some) >= MIN_CONFIDENCE && some.some(({ text }) => /[\p{L}\d]{2}/u.test(text));
  const paragraphs = toParagraphs(found.filter(isLegible).flat());
  if (paragraphs.length === 0) return { ...NO_WORDS, warnings: ["OCR found no legible words in it."] };
  const leftOut = found.every(isLegible) ? "" : " What it could not make out is left out.";
  return {
    markdown: writeFlow(paragraphs.map(toBlock)),
    makesStatements: isRunningText(words, paragraphs.flat()),
    warnings: [`It was read by OCR, which can mistake letters and digits.${leftOut}`],
  };
}

/** A notice is mostly long lines, cleanly read. A program's screen has labels, and icons that pass for letters. */
function isRunningText(words: readonly RecognisedWord[], lines: readonly string[]): boolean {
  const counts = lines.map(countWords);
  const sum = (some: readonly number[]): number => some.reduce((total, count) => total + count, 0);
  const inLongLines = sum(counts.filter((count) => count >= STATEMENT_WORDS));
  const sure = words.filter((word) => word.sure >= MIN_CONFIDENCE).length;
  return inLongLines > RUNNING_TEXT.inLongLines * sum(counts) && sure >= RUNNING_TEXT.sure * words.length;
}

function countWords(line: string): number {
  return (line.match(/[\p{L}\d]{2,}/gu)?.length ?? 0) + Math.floor([...line].filter(isUnspaced).length / 3);
}

/** A line that ends well short of the longest was ended on purpose. */
function toBlock(lines: readonly string[]): Flow {
  const longest = Math.max(...lines.map(({ length }) => length));
  const text = lines
    .map((line, at) => {
      const next = lines[at + 1];
      return next === undefined ? line : line + (line.length < 0.7 * longest ? "\n" : glueBetween(line, next));
    })
    .join("");
  return text.startsWith("• ") ? { kind: "item", level: 0, text: text.slice(2) } : { kind: "paragraph", text };
}
