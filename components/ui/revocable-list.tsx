import type { ReactNode } from "react";
import { formatDay } from "@/lib/base/format";
import { Button } from "./button";

type Props = {
  name: string;
  items: { id: string; label: ReactNode; createdAt: Date }[];
  revoke: (id: string) => Promise<void>;
};

export function RevocableList({ name, items, revoke }: Props): ReactNode {
  if (items.length === 0) return null;
  return (
    <ul aria-label={name} className="rows">
      {items.map(({ id, label, createdAt }) => (
        <li key={id} className="flex items-center gap-2 py-3">
          <div className="min-w-0 grow">
            {label}
            <p className="mt-1 text-xs text-muted">Since {formatDay(createdAt.toISOString())}</p>
          </div>
          <form action={revoke.bind(null, id)}>
            <Button type="submit">Revoke</Button>
          </form>
        </li>
      ))}
    </ul>
  );
}
