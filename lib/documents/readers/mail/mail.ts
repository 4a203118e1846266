import { Refused } from "../draft";

export type Attachment = {
  readonly name?: string;
  readonly type: string;
  /** Null when the mail only refers to it. */
  readonly bytes: Uint8Array | null;
  /** The name by which the HTML shows it, after "cid:". */
  readonly id?: string;
  /**
   * A picture that is "text" is shown with the text even if nothing refers to it, and a "resource" only if the HTML does.
   * What is "internal" is the program's own record, such as of a change to one meeting of a series.
   */
  readonly role: "file" | "text" | "resource" | "internal";
};

/** A message, whichever format it was saved in. */
export type Mail = {
  readonly subject: string;
  readonly sender: string;
  /** The day on the sender's own calendar. */
  readonly day: string | null;
  readonly to: readonly string[];
  readonly cc: readonly string[];
  readonly text: string;
  readonly html: string;
  /** A body in neither of those forms, as Markdown. */
  readonly markdown?: string;
  readonly attachments: readonly Attachment[];
  readonly isDraft?: boolean;
  readonly unread?: readonly string[];
};

export function explainSealed(): Refused {
  return new Refused("The mail is encrypted or sealed. Save a decrypted copy from your mail program and add that.");
}
