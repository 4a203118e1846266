import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

export default function NotInSpace(): ReactNode {
  return (
    <Notice title="There is nothing here">
      <p>The page may have gone with its sources, or your role may not allow it. Try searching for its subject.</p>
    </Notice>
  );
}
