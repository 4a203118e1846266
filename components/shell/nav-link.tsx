"use client";

import { Ellipsis } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "../ui/link";

export const NAV_ITEM = "flex items-center gap-2 rounded-md px-2.5 py-1.5 hover:bg-rule/50";

type Props = {
  href: string;
  shortcut?: string /** It is current on the pages beneath it too. */;
  covers?: boolean;
  children: ReactNode;
};

export function NavLink({ href, shortcut, covers, children }: Props): ReactNode {
  const path = usePathname();
  return (
    <Link
      href={href}
      data-shortcut={shortcut}
      aria-current={path === href || (covers && path.startsWith(`${href}/`)) ? "page" : undefined}
      // On a narrow screen the navigation is a popover, which should not outlast the choice.
      onClick={() => {
        for (const open of document.querySelectorAll<HTMLElement>(":popover-open")) open.hidePopover();
      }}
      className={`${NAV_ITEM} min-w-0 grow aria-[current]:bg-rule/70 aria-[current]:font-medium`}
    >
      {children}
    </Link>
  );
}

/** Open by itself on any of the pages in it. */
export function NavFold({ hrefs, children }: { hrefs: string[]; children: ReactNode }): ReactNode {
  const path = usePathname();
  return (
    <details open={hrefs.some((href) => path.startsWith(href))}>
      <summary className={`${NAV_ITEM} cursor-pointer list-none`}>
        <Ellipsis size={16} className="text-muted" /> More
      </summary>
      {children}
    </details>
  );
}
