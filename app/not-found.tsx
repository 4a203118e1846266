import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";

export default function NotFound(): ReactNode {
  return (
    <main>
      <Notice title="There is nothing here">
        <p>The address may be mistyped, the page may be gone, or you may not be a member of its space.</p>
        <Link href="/" className="link">
          Go to your wiki
        </Link>
      </Notice>
    </main>
  );
}
