import { type FormEvent, type ReactNode, useState } from "react";
import { Button } from "../ui/button";
import { INPUT_CLASS, Problem } from "../ui/field";
import { useCommand } from "../ui/use-command";

type Props = { label: string; method: string; url: string; fields?: object; text: string; onClose: () => void };

/** It stays open, with what was typed, if saving fails. */
export function TextForm({ label, method, url, fields, text: initial, onClose }: Props): ReactNode {
  const { busy, problem, run } = useCommand();
  const [text, setText] = useState(initial);
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (await run(method, url, { ...fields, text })) onClose();
  };
  return (
    <form onSubmit={submit} className="flex flex-wrap gap-2">
      <textarea
        // biome-ignore lint/a11y/noAutofocus: it opens because its button was pressed
        autoFocus
        required
        aria-label={label}
        dir="auto"
        value={text}
        onChange={({ target }) => setText(target.value)}
        className={`${INPUT_CLASS} field-sizing-content max-h-[70dvh] min-h-24`}
      />
      <Button type="submit" tone="primary" disabled={busy}>
        Save
      </Button>
      <Button onClick={onClose}>Cancel</Button>
      {problem && <Problem>{problem}</Problem>}
    </form>
  );
}
