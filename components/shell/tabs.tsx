"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "../ui/link";

/** `tabs` has each one's address, by its name. */
export function Tabs({ name, tabs }: { name: string; tabs: Record<string, string | false> }): ReactNode {
  const path = usePathname();
  return (
    <nav aria-label={name} className="mb-7 flex flex-wrap gap-x-5 border-b border-rule text-sm">
      {Object.entries(tabs).map(
        ([label, href]) =>
          href && (
            <Link
              key={href}
              href={href}
              aria-current={path === href ? "page" : undefined}
              className="-mb-px border-b-2 border-transparent py-2 font-medium text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
            >
              {label}
            </Link>
          ),
      )}
    </nav>
  );
}
