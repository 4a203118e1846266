"use client";

import NextLink, { useLinkStatus } from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { createPortal } from "react-dom";

/** Without prefetching: a page may hold hundreds of links, and each would cost the server a request. */
export function Link({ children, ...props }: ComponentProps<typeof NextLink>): ReactNode {
  return (
    <NextLink prefetch={false} {...props}>
      {children}
      <WhileLoading />
    </NextLink>
  );
}

function WhileLoading(): ReactNode {
  return useLinkStatus().pending && <LoadingBar />;
}

/** The page that is being read stays until the next has come. A streamed skeleton would need JavaScript, and hide a 404. */
export function LoadingBar(): ReactNode {
  return createPortal(<div role="progressbar" aria-label="Loading" className="loading-bar" />, document.body);
}
