"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "../ui/button";
import { Check } from "../ui/field";

const OFF = "ibid-shortcuts-off";
const ANYWHERE = [
  ["/", "Search (also Ctrl-K)"],
  ["?", "These shortcuts"],
] as const;
const IN_ARTICLE = [
  ["j", "Next citation"],
  ["k", "Previous citation"],
  ["e", "Edit"],
  ["s", "Share"],
  ["c", "Copy as Markdown"],
  ["d", "Read as of a date"],
  ["Esc", "Close the source"],
] as const;

type Keys = readonly (readonly [keys: string, meaning: string])[];

function stepThroughCitations(step: number): void {
  const all = [...document.querySelectorAll<HTMLElement>("[data-citation]")];
  const at = all.indexOf(document.activeElement as HTMLElement);
  (at < 0 ? all.find((each) => each.getBoundingClientRect().top > 0) : all[at + step])?.focus();
}

/** A key clicks whatever has it as its `data-shortcut`, so a page offers only those that it shows. */
export function Shortcuts({ places }: { places: Keys }): ReactNode {
  const help = useRef<HTMLDialogElement>(null);
  const [isOn, setOn] = useState(true);
  useEffect(() => setOn(!localStorage.getItem(OFF)), []);
  useEffect(() => {
    let prefix = "";
    const press = (event: KeyboardEvent): void => {
      const { key, ctrlKey, metaKey, altKey, target } = event;
      const isBusy = (target as Element).closest?.("input, textarea, select") || document.querySelector("dialog[open]");
      if (ctrlKey || metaKey || altKey || isBusy || key === "Shift" || (!isOn && key !== "Escape")) return;
      const keys = prefix + key;
      prefix = keys === "g" ? "g " : "";
      const control = document.querySelector<HTMLElement>(`[data-shortcut="${CSS.escape(keys)}"]`);
      if (keys === "?") help.current?.showModal();
      else if (keys === "/") document.querySelector<HTMLDialogElement>("#palette")?.showModal();
      else if (keys === "j" || keys === "k") stepThroughCitations(keys === "j" ? 1 : -1);
      else if (control) control.click();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [isOn]);
  const toggle = (): void => {
    localStorage.setItem(OFF, isOn ? "true" : "");
    setOn(!isOn);
  };
  return (
    <dialog
      ref={help}
      id="shortcuts"
      closedby="any"
      aria-label="Keyboard shortcuts"
      className="sheet m-auto w-[min(36rem,calc(100vw-1.5rem))] p-6 text-sm"
    >
      <h2 className="font-serif text-xl font-semibold">Keyboard shortcuts</h2>
      <div className="mb-5 grid items-start gap-x-10 sm:grid-cols-2">
        <div>
          <KeyList title="Anywhere" keys={ANYWHERE} />
          <KeyList title="In an article" keys={IN_ARTICLE} />
        </div>
        <KeyList title="Go to" keys={places} />
      </div>
      <form method="dialog" className="flex items-center justify-between">
        <Check label="Use single-key shortcuts" checked={isOn} onChange={toggle} />
        <Button type="submit">Close</Button>
      </form>
    </dialog>
  );
}

function KeyList({ title, keys }: { title: string; keys: Keys }): ReactNode {
  return (
    <div>
      <h3 className="eyebrow mt-4 mb-1.5">{title}</h3>
      {keys.map(([pressed, meaning]) => (
        <p key={pressed} className="flex items-center gap-1 py-1">
          <span className="grow">{meaning}</span>
          {pressed.split(" ").map((key, at) => (
            <kbd key={at}>{key}</kbd>
          ))}
        </p>
      ))}
    </div>
  );
}
