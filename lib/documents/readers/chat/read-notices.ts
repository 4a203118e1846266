import { withoutDirection } from "./stamp";

/** A WhatsApp message's text, apart from what the program put into it. */
export type Body = { readonly text: string; readonly notices: string[]; readonly file?: string };

/** iOS puts this mark before the program's own words, in any language that is written from left to right. */
const OWN = "\u200e";
const FILE = String.raw`[^<>:\n]{1,200}\.[a-z\d]{2,5}`;
const ATTACHED_ON_IOS = new RegExp(String.raw`<[\p{L}\p{M} ]{2,30}: ?(${FILE}) ?>$`, "iu");
const ATTACHED_ON_ANDROID = new RegExp(String.raw`^(${FILE}) \(([\p{L}\p{M} ]{2,30})\)(?:\n|$)`, "iu");
const ATTACHED =
  /attach|angehängt|adjunt|joint|allegat|anexad|bijgevoegd|bifogad|vedhæft|vedlagt|ekli|добавлен|załącz|terlampir/i;
/** "<Media omitted>" and "<This message was edited>", in any language. After other words, "<your name>" is the sender's. */
const BRACKETED =
  /(?:^|(?<=\s)(?!<\p{Ll}(?![^<>]{0,30} omitted>)))<(?:[\p{L}\p{M}'’.]{1,20}(?: [\p{L}\p{M}'’.]{1,20}){1,6}|\p{Lo}[\p{Lo}ー]{3,20})>(?=\n|$)/gu;
/** Android marks these in no way, and pasting may lose iOS's mark. */
const UNMARKED = new RegExp(
  `^(?:${[
    "(?:this message was|you) deleted(?: this message)?(?: (?:by|as) admin.{0,40})?|null|waiting for this message",
    "messages (?:and calls|you send to this \\w+|to this chat and calls) are (?:now secured with )?end-to-end encrypt.*",
    "missed (?:group )?(?:voice|video) call|(?:image|video|audio|sticker|gif|document|contact card) omitted|live location shared",
    "(?:diese nachricht wurde|du hast diese nachricht) gelöscht|(?:bild|video|audio|sticker|gif|dokument) weggelassen",
    "ce message a été supprimé|vous avez supprimé ce message|(?:se eliminó|eliminaste) este mensaje",
    "(?:questo messaggio è stato eliminato|hai eliminato questo messaggio)|(?:dit bericht is|je hebt dit bericht) verwijderd",
    "(?:es[st]a )?mensagem (?:foi )?apagada|(?:você )?apagou es[st]a mensagem|данное сообщение удалено|вы удалили данное сообщение",
    "bu mesaj silindi|pesan ini (?:telah )?dihapus|تم حذف هذه الرسالة|הודעה זו נמחקה",
  ].join("|")})\\.?$`,
  "iu",
);

export function readNotices(written: string, isIos: boolean): Body {
  const whole = withoutDirection(written).trim();
  const ios = ATTACHED_ON_IOS.exec(whole);
  if (ios) return { ...readNotices(whole.slice(0, ios.index), false), file: ios[1]?.trim() };
  const [line, file = "", how = ""] = ATTACHED_ON_ANDROID.exec(whole) ?? [];
  if (line && (ATTACHED.test(how) || /-WA\d{4}/.test(file)))
    return { ...readNotices(whole.slice(line.length), false), file };
  if (UNMARKED.test(whole) || (isIos && /^\u200e(?![@+\d\u2066-\u2069])/.test(written)))
    return { text: "", notices: [whole] };
  const at = isIos ? written.lastIndexOf(` ${OWN}`) : -1;
  const last = at < 0 ? "" : withoutDirection(written.slice(at)).trim();
  if (/^[\p{L}\p{M} ]{5,40}$/u.test(last)) return { text: withoutDirection(written.slice(0, at)), notices: [last] };
  return { text: whole.replace(BRACKETED, ""), notices: (whole.match(BRACKETED) ?? []).map((one) => one.slice(1, -1)) };
}
