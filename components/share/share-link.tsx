import { Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "../ui/button";
import { Link } from "../ui/link";

export function ShareLink({ href }: { href: string }): ReactNode {
  return (
    <Link href={href} data-shortcut="s" className={buttonClass()}>
      <Share2 size={15} /> Share
    </Link>
  );
}
