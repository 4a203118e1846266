import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";

export default function NotFound(): ReactNode {
  return (
    <Notice title="There is nothing here">
      <p>The address may be mistyped, the page may be gone, or a share link may have been revoked.</p>
      <Link href="/" className="link">
        Go to your wiki
      </Link>
    </Notice>
  );
}
