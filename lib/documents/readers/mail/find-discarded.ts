import { decodeWords } from "postal-mime";

/** Mail that its owner does not see among the rest. */
export type Discarded = "deleted" | "junk" | "draft";

/** What mail programs call these folders, and Gmail these labels. */
const FOLDERS: Record<Discarded, RegExp> = {
  deleted:
    /^(?:trash|bin|deleted (?:items|messages)|papierkorb|gelöschte (?:elemente|objekte)|corbeille|éléments supprimés|papelera|elementos eliminados|cestino|posta eliminata|lixeira|lixo|itens excluídos|prullenbak|verwijderde items|papperskorg(?:en)?|papirkurv|roskakori|kosz|koš|корзина|удал[её]нные|ゴミ箱|已删除邮件)$/iu,
  junk: /^(?:spam|junk(?:[ -]e-?mail| mail)?|bulk mail|courrier indésirable|correo no deseado|posta indesiderata|ongewenste e-mail|skräppost|søppelpost|roskaposti|спам|迷惑メール|垃圾邮件)$/iu,
  draft:
    /^(?:drafts?|entwürfe|brouillons?|borradores|bozze|rascunhos|concepten|utkast|kladder|черновики|下書き|草稿)$/iu,
};
const KINDS = ["deleted", "junk", "draft"] as const;

const THUNDERBIRD = { expunged: 0x8, deletedOnServer: 0x20_0000 };
const EVOLUTION = { deleted: 0x2, draft: 0x4, junk: 0x80 };
/** From this level of confidence, Exchange files a message as junk. */
const EXCHANGE_JUNK = 5;

export const REASONS: Record<Discarded, string> = {
  deleted: "The message is marked as deleted.",
  junk: "The message is marked as junk.",
  draft: "The message is a draft that was not sent.",
};

/** By the marks that mail programs and filters leave in a message's headers. */
export function findDiscarded(headers: ReadonlyMap<string, string>): Discarded | undefined {
  const get = (name: string): string => headers.get(name)?.trim() ?? "";
  const hasBit = (hex: string, bit: number): boolean => (Number.parseInt(hex, 16) & bit) !== 0;
  const labels = decodeWords(get("x-gmail-labels"))
    .split(",")
    .map((label) => label.trim());
  const keywords = `${get("x-keywords")} ${get("x-mozilla-keys")}`;
  const flags = get("status") + get("x-status");
  const letters = /^[A-Z]{1,8}$/.test(flags) ? flags : "";
  const evolution = /^\w+-([\da-f]+)/i.exec(get("x-evolution"))?.[1] ?? "";
  const isFiltered =
    ["x-spam-flag", "x-spam-status", "x-spam"].some((name) => /^(?:yes|true)\b/i.test(get(name))) ||
    Number(get("x-ms-exchange-organization-scl")) >= EXCHANGE_JUNK;
  // Where its owner has filed a message outranks what a filter on its way thought of it.
  const isVouchedFor = labels.some(Boolean) || /\bno[nt]junk\b/i.test(keywords);
  const marks: Record<Discarded, boolean> = {
    deleted:
      hasBit(get("x-mozilla-status"), THUNDERBIRD.expunged) ||
      hasBit(get("x-mozilla-status2"), THUNDERBIRD.deletedOnServer) ||
      hasBit(evolution, EVOLUTION.deleted) ||
      letters.includes("D"),
    junk: hasBit(evolution, EVOLUTION.junk) || /(?:^|[\s,$])junk\b/i.test(keywords) || (isFiltered && !isVouchedFor),
    draft:
      hasBit(evolution, EVOLUTION.draft) ||
      letters.includes("T") ||
      get("x-unsent") === "1" ||
      headers.has("x-mozilla-draft-info"),
  };
  return KINDS.find((kind) => marks[kind] || labels.some((label) => FOLDERS[kind].test(label)));
}

/** Why a mailbox, or a message in a folder, is not read on account of its path. */
export function explainDiscardedFolder(path: string): string | undefined {
  const names = path.normalize("NFC").split("/");
  const folders = (/\.mbox$/i.test(path) ? names : names.slice(0, -1)).map((name) =>
    name.replace(/\.(?:mbox|sbd)$/i, ""),
  );
  const folder = folders.find((name) => name !== "bin" && KINDS.some((kind) => FOLDERS[kind].test(name)));
  return folder && `Mail in “${folder}” is not read. To have it read, add it under another name.`;
}
