import type { ReactNode } from "react";

/** The reading column, with room for contents at its right on wide screens. */
export function Column({ children, aside }: { children: ReactNode; aside?: ReactNode }): ReactNode {
  return (
    <div className="flex justify-center gap-14 px-5 py-8 sm:px-10 lg:py-14">
      <div className="w-full max-w-column min-w-0">{children}</div>
      <div className="margin w-48 shrink-0 max-xl:hidden print:hidden">{aside}</div>
    </div>
  );
}
