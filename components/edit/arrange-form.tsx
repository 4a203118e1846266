"use client";

import type { FormEvent, ReactNode } from "react";
import { Button } from "../ui/button";
import { Field, Problem } from "../ui/field";
import { useCommand } from "../ui/use-command";

export function ArrangeForm({
  url,
  title,
  topic,
  topics,
}: {
  url: string;
  title: string;
  topic: string;
  topics: string[];
}): ReactNode {
  const { busy, problem, run } = useCommand();
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const before: Record<string, string> = { title, topic };
    const changed = [...new FormData(event.currentTarget)].filter(([name, value]) => value !== before[name]);
    if (changed.length > 0)
      run("PATCH", url, Object.fromEntries(changed.map(([name, value]) => [name, value || null])));
  };
  return (
    <form key={`${title}\n${topic}`} onSubmit={submit} className="flex flex-wrap items-end gap-3">
      <Field label="Title" name="title" maxLength={200} defaultValue={title} placeholder="Ibid chooses" />
      <Field label="Topic" name="topic" maxLength={60} defaultValue={topic} list="topics" placeholder="Ibid chooses" />
      <datalist id="topics">
        {topics.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Button type="submit" disabled={busy}>
        Apply
      </Button>
      {problem && <Problem>{problem}</Problem>}
    </form>
  );
}
