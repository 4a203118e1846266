import type { FormEvent, ReactNode } from "react";
import { Button } from "../ui/button";
import { Field, INPUT_CLASS } from "../ui/field";
import type { Uploads } from "./use-uploads";

export function PasteForm({ uploads, close }: { uploads: Uploads; close: () => void }): ReactNode {
  const submit = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const [name = "", text = "", date] = ["name", "text", "date"].map((field) => String(form.get(field)));
    // The form stays, with its text, unless that arrived.
    if (await uploads.sendText({ name, text, date: date || undefined })) close();
  };
  return (
    <form onSubmit={submit} className="grid gap-4 rounded-xl border border-rule p-5">
      <div className="flex flex-wrap gap-4">
        <Field label="Title" name="name" required maxLength={200} autoFocus />
        <Field label="Written on (optional)" name="date" type="date" />
      </div>
      <label className="grid gap-1.5 text-sm font-medium">
        Text
        <textarea
          name="text"
          required
          rows={8}
          dir="auto"
          placeholder="Markdown, plain text or HTML"
          className={INPUT_CLASS}
        />
      </label>
      <div className="flex gap-2">
        <Button type="submit" tone="primary" disabled={uploads.busy}>
          Add text
        </Button>
        <Button onClick={close}>Cancel</Button>
      </div>
    </form>
  );
}
