import type { ReactNode } from "react";

/** For what may be wider than the column. It takes the focus, so that the arrow keys can scroll it. */
export function Scroller({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for controls
    <div role="group" aria-label={name} tabIndex={0} className="overflow-x-auto print:overflow-visible">
      {children}
    </div>
  );
}
