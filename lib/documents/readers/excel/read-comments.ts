import { groupBy } from "@/lib/base/collections";
import { joinRich, type Rich } from "../../markdown/rich";
import type { Package } from "../archive/open-package";
import { child, descendants, textOf } from "../archive/xml";
import { findTarget } from "../slides/find-template";
import { readString, type StoredText } from "./read-strings";
import type { Styles } from "./read-styles";

/** A sheet's notes and threads, by their cells' addresses. */
export async function readComments(
  file: Package,
  relations: ReadonlyMap<string, string>,
  styles: Styles,
): Promise<Map<string, Rich>> {
  const comments = new Map<string, Rich>();
  const part = [...relations.values()].find((target) => /(?:^|\/)comments?\d*\.xml$/.test(target));
  for (const note of descendants(await file.findXml(part ?? ""), "comment")) {
    const text = readString(child(note, "text"), styles);
    const runs: Exclude<StoredText, string> = typeof text === "string" ? [{ text }] : text;
    comments.set(
      note.attribs.ref ?? "",
      runs.map(({ text, font }) => ({ text, struck: font?.struck, script: font?.script })),
    );
  }
  // Each thread is also stored as a note, beneath a notice for older programs.
  const posts = descendants(await file.findXml(findTarget(relations, "threadedComments")), "threadedComment");
  for (const [address, thread] of groupBy(posts, ({ attribs }) => attribs.ref ?? "")) {
    comments.set(
      address,
      joinRich(
        thread.map((post) => textOf(child(post, "text")).trim()),
        " / ",
      ),
    );
  }
  return comments;
}
