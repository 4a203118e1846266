import type { ReactNode } from "react";

/** A whole page that says one thing. */
export function Notice({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="mx-auto flex min-h-[80dvh] max-w-md flex-col items-start justify-center gap-4 px-5">
      <h1 className="font-serif text-3xl font-semibold tracking-tight">{title}</h1>
      {children}
    </div>
  );
}
