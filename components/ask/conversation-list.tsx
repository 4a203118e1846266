import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { formatDay } from "@/lib/base/format";
import type { Page } from "@/lib/base/pages";
import type { ConversationEntry } from "@/lib/search/ask/conversations";
import { CommandButton } from "../ui/command-button";
import { Link } from "../ui/link";

export function ConversationList({ spaceId, page }: { spaceId: string; page: Page<ConversationEntry> }): ReactNode {
  if (page.items.length === 0) return null;
  return (
    <section aria-labelledby="asked" className="mt-12">
      <h2 id="asked" className="eyebrow">
        You asked before
      </h2>
      <ul className="mt-2 divide-y divide-rule border-y border-rule">
        {page.items.map(({ id, title, askedAt }) => (
          <li key={id} className="flex items-center gap-3 py-2.5">
            <div className="min-w-0 grow">
              <Link href={addressOf.ask(spaceId, id)} dir="auto" className="link block truncate font-serif text-lg">
                {title}
              </Link>
              <p className="text-xs text-muted">{formatDay(askedAt.toISOString())}</p>
            </div>
            <CommandButton method="DELETE" url={`${addressOf.api(spaceId)}/conversations/${id}`}>
              Delete
            </CommandButton>
          </li>
        ))}
      </ul>
      {page.nextCursor && (
        <Link href={`${addressOf.ask(spaceId)}?cursor=${page.nextCursor}`} className="link mt-3 block text-sm">
          Older
        </Link>
      )}
    </section>
  );
}
