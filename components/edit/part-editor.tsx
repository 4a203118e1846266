"use client";

import { type ReactNode, useState } from "react";
import type { EditView } from "@/lib/wiki/edit/edit-parts";
import type { Part } from "@/lib/wiki/edit/list-parts";
import { Text } from "../reader/runs";
import { Button } from "../ui/button";
import { CommandButton } from "../ui/command-button";
import { TextForm } from "./text-form";

export function PartEditor({ url, part, edits }: { url: string; part: Part; edits: EditView[] }): ReactNode {
  /** "note", "rewrite", or the id of the note that is being changed. */
  const [open, setOpen] = useState<string | null>(null);
  const close = (): void => setOpen(null);
  const cover = edits.find(({ kind }) => kind !== "note");
  const name = part.name || "Lead";
  return (
    <section aria-label={name} className="mt-9 grid gap-3">
      <h2 dir="auto" className="font-serif text-xl font-semibold">
        <Text>{name}</Text>
      </h2>
      {cover && (
        <p className={`text-xs ${part.changed ? "text-dispute" : "text-muted"}`}>
          {cover.kind === "pin" ? "Pinned" : "Rewritten"} by {cover.author}.
          {part.changed && " The sources have changed since."}
        </p>
      )}
      {open === "rewrite" ? (
        <TextForm
          label="Your text"
          method="POST"
          url={url}
          fields={{ kind: "rewrite", part: part.name }}
          text={cover?.text ?? part.text}
          onClose={close}
        />
      ) : (
        <p dir="auto" className="line-clamp-6 font-serif whitespace-pre-line text-muted">
          <Text>{part.text || "Nothing here yet."}</Text>
        </p>
      )}
      {edits
        .filter(({ kind }) => kind === "note")
        .map(({ id, text, author }) =>
          open === id ? (
            <TextForm key={id} label="Note" method="PUT" url={`${url}/${id}`} text={text ?? ""} onClose={close} />
          ) : (
            <div key={id} className="border-s-2 border-rule bg-wash px-4 py-2.5">
              <p dir="auto" className="font-serif whitespace-pre-line">
                {text}
              </p>
              <div className="mt-1 flex flex-wrap items-baseline gap-4">
                <span className="grow text-xs text-muted">Note by {author}</span>
                <Button tone="link" onClick={() => setOpen(id)}>
                  Change
                </Button>
                <CommandButton tone="link" method="DELETE" url={`${url}/${id}`}>
                  Remove
                </CommandButton>
              </div>
            </div>
          ),
        )}
      {open === "note" && (
        <TextForm
          label="Note"
          method="POST"
          url={url}
          fields={{ kind: "note", part: part.name }}
          text=""
          onClose={close}
        />
      )}
      {!open && (
        <div className="flex flex-wrap gap-x-5 gap-y-2">
          <Button tone="link" onClick={() => setOpen("note")}>
            Add a note
          </Button>
          <Button tone="link" onClick={() => setOpen("rewrite")}>
            Rewrite
          </Button>
          {cover ? (
            <CommandButton tone="link" method="DELETE" url={`${url}/${cover.id}`}>
              {cover.kind === "pin" ? "Unpin" : "Back to the compiled text"}
            </CommandButton>
          ) : (
            part.hasClaims && (
              <CommandButton tone="link" url={url} body={{ kind: "pin", part: part.name }}>
                Pin
              </CommandButton>
            )
          )}
        </div>
      )}
    </section>
  );
}
