"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "../ui/link";

export function NavLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link
      href={href}
      aria-current={usePathname() === href ? "page" : undefined}
      // On a narrow screen the navigation is a popover, which should not outlast the choice.
      onClick={({ currentTarget }) => currentTarget.closest<HTMLElement>(":popover-open")?.hidePopover()}
      className="flex items-center gap-2 rounded-md px-2.5 py-1.5 hover:bg-rule/50 aria-[current]:bg-rule/70 aria-[current]:font-medium"
    >
      {children}
    </Link>
  );
}
