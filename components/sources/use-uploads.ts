import { useEffect, useState } from "react";
import { addressOf } from "@/lib/base/addresses";
import { uniqueBy } from "@/lib/base/collections";
import { messageOf } from "@/lib/base/errors";
import { countOf } from "@/lib/base/format";
import type { Receipt } from "@/lib/sources/receive-sources";
import { listingsFirst } from "@/lib/sources/slack/paths";
import type { Upload } from "@/lib/sources/upload";
import { request } from "../ui/request";
import { UNREACHABLE, useWhenReachable } from "../ui/use-when-reachable";
import { type NamedFile, toForms } from "./requests";

export type Uploads = {
  readonly busy: boolean;
  /** How many files have still to be sent. */
  readonly unsent: number;
  readonly receipt: string | null;
  readonly problems: string[];
  /** Files that were not taken in, because a source has their path and other content. */
  readonly changed: NamedFile[];
  /** Null drops them. */
  readonly answerChanged: (choice: "replace" | "add" | null) => void;
  readonly sendFiles: (files: NamedFile[] | Promise<NamedFile[]>) => Promise<boolean>;
  readonly sendText: (paste: { name: string; text: string; date?: string } | { url: string }) => Promise<boolean>;
  readonly sendExample: () => Promise<boolean>;
};

const RECONNECTED = "Ibid was away, and is back now.";

type Send = (path: string, body: FormData | object) => Promise<Receipt[]>;

/** Each `send` resolves to whether everything arrived. */
export function useUploads(spaceId: string, maxFileMb: number, onReceipts: (receipts: Receipt[]) => void): Uploads {
  const [underWay, setUnderWay] = useState(0);
  const [unsent, setUnsent] = useState(0);
  const [receipts, setReceipts] = useState<Receipt[]>([]);
  const [problems, setProblems] = useState<string[]>([]);
  const [changed, setChanged] = useState<NamedFile[]>([]);

  // What did not arrive still has to be sent again, so only the cause goes.
  useWhenReachable(
    problems.some((problem) => problem.includes(UNREACHABLE)),
    () => setProblems((before) => before.map((problem) => problem.replace(UNREACHABLE, RECONNECTED))),
  );

  // What has not been sent would be lost with the page.
  const isSending = unsent > 0 || changed.length > 0;
  useEffect(() => {
    if (!isSending) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isSending]);

  const upload = async (
    work: (send: Send, complain: (problem: string) => void) => Promise<unknown>,
  ): Promise<boolean> => {
    let arrived = true;
    const complain = (problem: string): void => {
      arrived = false;
      setProblems((before) => [...before, problem]);
    };
    const send: Send = async (path, body) => {
      const { items } = await request<{ items: Receipt[] }>("POST", `${addressOf.api(spaceId)}/${path}`, body);
      const isAsking = body instanceof FormData && body.get("samePath") === "ask";
      setReceipts((before) => [...before, ...items.filter((item) => !(isAsking && item.changed))]);
      onReceipts(items);
      return items;
    };
    setReceipts([]);
    setProblems([]);
    setUnderWay((count) => count + 1);
    await work(send, complain).catch((error: unknown) => complain(messageOf(error)));
    setUnderWay((count) => count - 1);
    return arrived;
  };

  const sendFiles = (picked: NamedFile[] | Promise<NamedFile[]>, samePath: Upload["samePath"]): Promise<boolean> =>
    upload(async (send, complain) => {
      const files = await picked;
      const fits = ({ file }: NamedFile): boolean => file.size <= maxFileMb * 1024 * 1024;
      if (files.length === 0) complain("There were no files in that.");
      for (const { name } of files.filter((file) => !fits(file)))
        complain(`${name} is too large: the limit is ${maxFileMb} MB.`);
      setUnsent((count) => count + files.filter(fits).length);
      const waiting = listingsFirst(files.filter(fits));
      for (const form of toForms(waiting, samePath)) {
        const sent = waiting.splice(0, form.getAll("file").length);
        const items = await send("sources", form).catch((error: unknown): Receipt[] => {
          complain(
            `${countOf(sent.length, "file")} did not arrive. ${messageOf(error)} It is safe to add everything again.`,
          );
          return [];
        });
        const asked = samePath === "ask" ? sent.filter((_file, at) => items[at]?.changed) : [];
        setChanged((before) => uniqueBy([...asked, ...before], ({ name }) => name));
        setUnsent((count) => count - sent.length);
      }
    });
  return {
    busy: underWay > 0,
    unsent,
    receipt: describeReceipts(receipts),
    problems,
    changed,
    answerChanged: (choice) => {
      setChanged([]);
      if (choice) sendFiles(changed, choice);
    },
    sendFiles: (picked) => sendFiles(picked, "ask"),
    sendText: (paste) => upload((send) => send("sources", paste)),
    sendExample: () => upload((send) => send("example", {})),
  };
}

function describeReceipts(receipts: readonly Receipt[]): string | null {
  const repeats = receipts.filter(({ duplicate }) => duplicate).length;
  const versions = receipts.filter(({ changed }) => changed).length;
  const fresh = receipts.length - repeats - versions;
  const said = [
    fresh > 0 && `Received ${countOf(fresh, "source")}.`,
    versions > 0 && `Received ${countOf(versions, "new version")}.`,
    repeats > 0 && `${countOf(repeats, "source was", "sources were")} already here and will not be read again.`,
  ];
  return said.filter(Boolean).join(" ") || null;
}
