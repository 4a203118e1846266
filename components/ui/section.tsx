import type { ReactNode } from "react";

type Props = { title: string; about?: ReactNode; action?: ReactNode; children?: ReactNode };

export function Section({ title, about, action, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="mt-10">
      <div className="flex items-baseline justify-between gap-4">
        <h2 className="font-semibold">{title}</h2>
        {action}
      </div>
      {about && <p className="mt-1 text-sm leading-relaxed text-muted">{about}</p>}
      <div className="mt-3">{children}</div>
    </section>
  );
}
