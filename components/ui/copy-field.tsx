"use client";

import { type ReactNode, useRef, useState } from "react";
import { Button } from "./button";
import { INPUT_CLASS } from "./field";

export function CopyField({ name, value }: { name: string; value: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    // Browsers offer no clipboard over plain HTTP to another machine; the selection still lets people copy.
    input.current?.select();
    await navigator.clipboard?.writeText(value).then(() => setCopied(true));
  };
  return (
    <span className="flex gap-2">
      <input ref={input} readOnly aria-label={name} value={value} className={INPUT_CLASS} />
      <Button onClick={copy}>{copied ? "Copied" : "Copy"}</Button>
    </span>
  );
}
