import { writeInline } from "../../markdown/write";
import { describeHidden } from "../describe-hidden";
import type { KeepPicture, Part } from "../draft";
import { type BodyLine, listMarkdownLines, listPlainLines } from "./body-line";
import { idIn, isPicture, listReferred } from "./list-files";
import type { Mail } from "./mail";
import { readHtmlBody } from "./read-html-body";
import { splitThread } from "./split-thread";
import { writePassage } from "./write-passage";
import { writePlainRest } from "./write-plain-rest";

export type Body = { readonly parts: Part[]; readonly warnings: string[] };

/** What a mail program shows: the HTML where there is any, and beneath it the pictures that it does not place. */
export function writeBody(mail: Mail, keepPicture: KeepPicture): Body {
  const pictures = mail.attachments.filter(isPicture);
  const byId = new Map(pictures.map(({ id = "", bytes }) => [id.toLowerCase(), bytes]));
  const findPicture = (address: string): string | undefined => {
    if (!/^cid:/i.test(address)) return /^https?:/i.test(address) ? address : undefined;
    const bytes = byId.get(idIn(address));
    return bytes ? keepPicture(bytes) : undefined;
  };
  const { lines: rich = [], hidden = 0 } = mail.html ? readHtmlBody(mail.html, { keepPicture, findPicture }) : {};
  const other = (): BodyLine[] => (mail.markdown ? listMarkdownLines(mail.markdown) : listPlainLines(mail.text));
  const lines = rich.some(({ content }) => content) || hidden > 0 ? rich : other();
  const referred = listReferred(mail.html);
  const unplaced = pictures.flatMap(({ id = "", name = "", role, bytes }) =>
    bytes && role === "text" && !referred.has(id.toLowerCase()) ? [{ text: name, picture: keepPicture(bytes) }] : [],
  );
  const isMarkdown = lines !== rich && Boolean(mail.markdown);
  const parts = splitThread(lines, mail).map((passage) => writePassage(passage, isMarkdown));
  return {
    parts: [
      ...parts,
      ...unplaced.map((picture) => ({ markdown: writeInline([picture]) })),
      // The plain version may have what the HTML hides.
      ...(lines === rich && hidden === 0 ? writePlainRest(mail.text, parts) : []),
    ],
    warnings: describeHidden(hidden, "element"),
  };
}
