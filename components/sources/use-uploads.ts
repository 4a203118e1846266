import { useEffect, useState } from "react";
import { addressOf } from "@/lib/base/addresses";
import { messageOf } from "@/lib/base/errors";
import { countOf } from "@/lib/base/format";
import type { Receipt } from "@/lib/sources/receive-sources";
import { request } from "../ui/request";
import { type NamedFile, toForms } from "./requests";

export type Uploads = {
  readonly busy: boolean;
  /** How many files have still to be sent. */
  readonly unsent: number;
  readonly receipt: string | null;
  readonly problems: string[];
  readonly sendFiles: (files: NamedFile[] | Promise<NamedFile[]>) => Promise<boolean>;
  readonly sendText: (paste: { name: string; text: string; date?: string } | { url: string }) => Promise<boolean>;
  readonly sendExample: () => Promise<boolean>;
};

type Send = (path: string, body: FormData | object) => Promise<void>;

/** Each `send` resolves to whether everything arrived. */
export function useUploads(spaceId: string, maxFileMb: number, onReceipts: (receipts: Receipt[]) => void): Uploads {
  const [underWay, setUnderWay] = useState(0);
  const [unsent, setUnsent] = useState(0);
  const [receipts, setReceipts] = useState<Receipt[]>([]);
  const [problems, setProblems] = useState<string[]>([]);

  // What has not been sent would be lost with the page.
  const isSending = unsent > 0;
  useEffect(() => {
    if (!isSending) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isSending]);

  const upload = async (work: (send: Send, complain: (problem: string) => void) => Promise<void>): Promise<boolean> => {
    let arrived = true;
    const complain = (problem: string): void => {
      arrived = false;
      setProblems((before) => [...before, problem]);
    };
    const send: Send = async (path, body) => {
      const { items } = await request<{ items: Receipt[] }>("POST", `${addressOf.api(spaceId)}/${path}`, body);
      setReceipts((before) => [...before, ...items]);
      onReceipts(items);
    };
    setReceipts([]);
    setProblems([]);
    setUnderWay((count) => count + 1);
    await work(send, complain).catch((error: unknown) => complain(messageOf(error)));
    setUnderWay((count) => count - 1);
    return arrived;
  };

  const sendFiles: Uploads["sendFiles"] = (picked) =>
    upload(async (send, complain) => {
      const files = await picked;
      const fits = ({ file }: NamedFile): boolean => file.size <= maxFileMb * 1024 * 1024;
      if (files.length === 0) complain("There were no files in that.");
      for (const { name } of files.filter((file) => !fits(file)))
        complain(`${name} is too large: the limit is ${maxFileMb} MB.`);
      setUnsent((count) => count + files.filter(fits).length);
      for (const form of toForms(files.filter(fits))) {
        await send("sources", form).catch((error: unknown) => {
          complain(
            `${countOf(form.getAll("file").length, "file")} did not arrive. ${messageOf(error)} Adding them all again is safe.`,
          );
        });
        setUnsent((count) => count - form.getAll("file").length);
      }
    });
  return {
    busy: underWay > 0,
    unsent,
    receipt: describeReceipts(receipts),
    problems,
    sendFiles,
    sendText: (paste) => upload((send) => send("sources", paste)),
    sendExample: () => upload((send) => send("example", {})),
  };
}

function describeReceipts(receipts: readonly Receipt[]): string | null {
  const repeats = receipts.filter(({ duplicate }) => duplicate).length;
  const fresh = receipts.length - repeats;
  const said = [
    fresh > 0 && `Received ${countOf(fresh, "source")}.`,
    repeats > 0 && `${countOf(repeats, "source was", "sources were")} already here and will not be read again.`,
  ];
  return said.filter(Boolean).join(" ") || null;
}
