import type { ReactNode } from "react";

type Props = { title: ReactNode; above?: ReactNode; action?: ReactNode; children?: ReactNode };

export function PageHeading({ title, above, action, children }: Props): ReactNode {
  return (
    <header className="mb-6">
      {above && <p className="eyebrow mb-2 [&_a:hover]:text-ink">{above}</p>}
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-3">
        <h1
          dir="auto"
          className="min-w-0 grow basis-56 font-serif text-3xl leading-tight font-semibold tracking-tight sm:text-4xl sm:leading-10"
        >
          {title}
        </h1>
        {action && <div className="flex shrink-0 gap-2 print:hidden">{action}</div>}
      </div>
      {children && <div className="mt-2.5 text-sm leading-relaxed text-muted">{children}</div>}
    </header>
  );
}
