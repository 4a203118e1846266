import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

export default function LinkGone(): ReactNode {
  return (
    <main>
      <Notice title="This link leads nowhere">
        <p>It may have expired or been revoked, or its page may be gone. Ask whoever sent it for a new one.</p>
      </Notice>
    </main>
  );
}
