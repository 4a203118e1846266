import type { ReactNode } from "react";

export function Wordmark({ className }: { className: string }): ReactNode {
  return <span className={`font-serif font-semibold tracking-tight italic ${className}`}>Ibid.</span>;
}
