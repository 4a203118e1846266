import { ClipboardPaste, FileUp, FolderUp, Link2 } from "lucide-react";
import { type ChangeEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "../ui/button";
import { useDraft } from "../ui/use-draft";
import { AddressForm } from "./address-form";
import { PasteForm } from "./paste-form";
import { listChosen, listDropped } from "./pick-files";
import type { Uploads } from "./use-uploads";

type Props = { spaceId: string; uploads: Uploads; maxFileMb: number };

export function DropZone({ spaceId, uploads, maxFileMb }: Props): ReactNode {
  const [fileInput, folderInput] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const [form, setForm] = useState<"text" | "address" | null>(null);
  const isOver = useWindowDrop((transfer) => uploads.sendFiles(listDropped(transfer)));
  const choose = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    uploads.sendFiles(listChosen(target.files));
    // Or choosing the same file again would not count as a change.
    target.value = "";
  };
  const drafts = {
    name: useDraft(`${spaceId} paste title`),
    date: useDraft(`${spaceId} paste date`),
    text: useDraft(`${spaceId} paste text`),
  };
  const address = useDraft(`${spaceId} address`);
  const close = (): void => {
    for (const draft of [...Object.values(drafts), address]) draft.discard();
    setForm(null);
  };
  if (form === "text" || Object.values(drafts).some(({ exists }) => exists))
    return <PasteForm drafts={drafts} uploads={uploads} close={close} />;
  if (form === "address" || address.exists) return <AddressForm draft={address} uploads={uploads} close={close} />;
  return (
    <div
      className={`rounded-xl border border-dashed px-5 py-8 text-center ${isOver ? "border-accent bg-accent/5" : "border-muted/50"}`}
    >
      <p className="font-serif text-xl">Drop files or a folder here</p>
      <p className="mt-1 text-sm text-muted">
        Notes, PDF, Office and OpenDocument files, mail, calendars, chats, transcripts, pictures and zips, up to{" "}
        {maxFileMb} MB each
      </p>
      <div className="mt-5 flex flex-wrap justify-center gap-2">
        <Button onClick={() => fileInput.current?.click()}>
          <FileUp size={15} /> Choose files
        </Button>
        <Button onClick={() => folderInput.current?.click()}>
          <FolderUp size={15} /> Choose a folder
        </Button>
        <Button onClick={() => setForm("text")}>
          <ClipboardPaste size={15} /> Paste text
        </Button>
        <Button onClick={() => setForm("address")}>
          <Link2 size={15} /> Add a URL
        </Button>
      </div>
      <input ref={fileInput} type="file" multiple hidden onChange={choose} />
      <input ref={folderInput} type="file" hidden onChange={choose} {...{ webkitdirectory: "" }} />
    </div>
  );
}

/** The whole window takes the drop, since a near miss would make the browser open the file instead. */
function useWindowDrop(onDrop: (transfer: DataTransfer) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onDrop(event.dataTransfer);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, handle, { signal: listening.signal });
    return () => listening.abort();
  }, [onDrop]);
  return isOver;
}
