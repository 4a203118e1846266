import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { Link } from "../ui/link";

/** A plain form, so that a filtered list has an address and needs no JavaScript. */
export function Filters({ children }: { children: ReactNode }): ReactNode {
  return (
    <form className="mb-3 flex flex-wrap items-end gap-3 print:hidden">
      {children}
      <Button type="submit">Show</Button>
    </form>
  );
}

export function More({
  query,
  cursor,
  words = "Older",
}: {
  query: Record<string, string>;
  cursor: string | null;
  words?: string;
}): ReactNode {
  return (
    cursor && (
      <Link href={`?${new URLSearchParams({ ...query, cursor })}`} className="link mt-4 block text-sm">
        {words} →
      </Link>
    )
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="mt-6 rounded-xl bg-wash p-5 text-sm leading-relaxed">{children}</p>;
}
