import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

type Props = { title: string; aside?: ReactNode; open?: boolean; children: ReactNode };

export function Fold({ title, aside, open, children }: Props): ReactNode {
  return (
    <details open={open} className="group/fold border-b border-rule text-sm">
      <summary className="flex cursor-pointer list-none items-center gap-1.5 py-2.5 font-medium">
        <ChevronRight size={15} className="shrink-0 text-muted group-open/fold:rotate-90" />
        <span className="shrink-0">{title}</span>
        <span className="ms-auto truncate ps-3 font-normal text-muted">{aside}</span>
      </summary>
      <div className="pt-1 pb-4">{children}</div>
    </details>
  );
}
