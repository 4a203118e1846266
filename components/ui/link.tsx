import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Without prefetching: a page may hold hundreds of links, and each would cost the server a request. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
