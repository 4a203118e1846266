import type { KeepPicture, Part } from "../draft";
import type { Mail } from "../mail/mail";
import { writeBody } from "../mail/write-body";

/** Google puts HTML where the format has plain text. */
const TAG = /<(?:br|\/(?:p|div|b|i|u|s|a|li|span|strong|em|del|strike|table|html-blob))\s*\/?>/i;
/** Between two of these lines, Google says how to join the call. */
const GOOGLE_RULE = /^-::~[:~]+-$/m;
/** Teams does the same. */
const TEAMS_RULE = /^_{80}$/m;

/** An entry's description, which is read as a mail's body is. That of a cancelled one is struck. */
export function writeDescription(body: Partial<Mail>, isStruck: boolean, keepPicture: KeepPicture): Part[] {
  const write = (some: Partial<Mail>): Part[] => {
    const { text = "", html = TAG.test(text) ? text.replaceAll("\n", "<br>") : "" } = some;
    const mail = { subject: "", day: null, to: [], cc: [], attachments: [], ...some, sender: "", text, html };
    return writeBody({ ...mail, text: html ? "" : text, html: isStruck ? strike(mail) : html }, keepPicture).parts;
  };
  if (body.html || body.markdown) return write(body);
  const { text = "" } = body;
  const [own = "", joining = "", ...after] = text.split(
    /_{80}\s+Microsoft Teams/.test(text) ? TEAMS_RULE : GOOGLE_RULE,
  );
  const aside = write({ text: joining }).map((part): Part => ({ ...part, voice: "silent" }));
  return [...write({ text: [own, ...after].join("\n"), attachments: body.attachments ?? [] }), ...aside];
}

function strike({ text, html }: Mail): string {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\n", "<br>");
  return `<style>* { text-decoration: line-through !important }</style>${html || `<p>${escaped}</p>`}`;
}
