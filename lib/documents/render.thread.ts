import { messageOf } from "@/lib/base/errors";
import { abridge } from "@/lib/base/format";
import { type Format, usualExtension } from "@/lib/sources/formats";
import type { Refusal } from "@/lib/sources/triage";
import { assembleDraft } from "./assemble-draft";
import { describeKept, newPictureKeeper } from "./pictures/keep-pictures";
import { listPictureLinks, placeAddresses } from "./pictures/picture-addresses";
import { checkSignature } from "./readers/check-signature";
import { type Draft, type Reader, type ReaderInput, Refused } from "./readers/draft";
import type { RenderedFile, RenderInput } from "./rendered";

/** Loaded on first use, since most of the libraries are large and most teams bring a few formats. */
const READERS: Record<Format, () => Promise<{ read: Reader }>> = {
  markdown: () => import("./readers/markdown"),
  text: () => import("./readers/text"),
  rst: () => import("./readers/rst"),
  html: () => import("./readers/html"),
  pdf: () => import("./readers/pdf"),
  docx: () => import("./readers/docx"),
  pptx: () => import("./readers/pptx"),
  xlsx: () => import("./readers/xlsx"),
  odt: () => import("./readers/odt"),
  odp: () => import("./readers/odp"),
  ods: () => import("./readers/ods"),
  csv: () => import("./readers/csv"),
  epub: () => import("./readers/epub"),
  rtf: () => import("./readers/rtf"),
  eml: () => import("./readers/eml"),
  msg: () => import("./readers/msg"),
  mbox: () => import("./readers/mbox"),
  ics: () => import("./readers/ics"),
  slack: () => import("./readers/slack"),
  vtt: () => import("./readers/subtitles"),
  srt: () => import("./readers/subtitles"),
  picture: () => import("./readers/picture"),
  zip: () => import("./readers/zip"),
};

/** Turns a file into Markdown and its node tree, or says why there is nothing to read. */
export default async function render(input: RenderInput): Promise<RenderedFile | Refusal> {
  if (input.bytes.length === 0) return { refusal: "skipped", reason: "The file is empty." };
  try {
    checkSignature(input.format, input.bytes);
    return await renderWithPictures(input);
  } catch (error) {
    if (error instanceof Refused) return { refusal: error.refusal, reason: error.message };
    throw error;
  }
}

async function renderWithPictures(input: RenderInput): Promise<RenderedFile> {
  const { keep, listShown } = newPictureKeeper();
  const draft = await readDraft({ ...input, keepPicture: keep });
  const parts = draft.parts.map((part) => ({ ...part, markdown: placeAddresses(part.markdown, keep) }));
  const rendered = assembleDraft(input.name, { ...draft, parts });
  const pictures = await listShown(rendered.text);
  if (input.format === "picture") {
    const [own] = pictures;
    if (!own || !("fault" in own)) return { ...rendered, pictures, pictureLinks: [] };
    const advice = own.fault === "large" ? "Scale it down" : "Save it as .png or .jpg";
    throw new Refused(`The picture is ${own.why}. ${advice} and add it again.`);
  }
  const { unread, warnings } = describeKept(pictures);
  return {
    ...rendered,
    pictures,
    pictureLinks: listPictureLinks(rendered.text),
    unread: [...rendered.unread, ...unread],
    warnings: [...rendered.warnings, ...warnings],
  };
}

async function readDraft(input: ReaderInput): Promise<Draft> {
  const { read } = await READERS[input.format]();
  try {
    return await read(input);
  } catch (error) {
    // The caller explains an exhausted stack. Anything else is a parser's way of saying that it met nonsense.
    if (error instanceof Refused || messageOf(error).includes("Maximum call stack")) throw error;
    const cause = abridge(messageOf(error).replace(/[^ -~]|\.$/g, ""), 100);
    const what = `The ${usualExtension(input.format)} file is damaged or incomplete (${cause}).`;
    throw new Refused(`${what} Save or download it again and add it.`);
  }
}
