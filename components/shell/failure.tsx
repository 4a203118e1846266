"use client";

import { type ReactNode, useEffect, useState } from "react";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";

export function Failure(): ReactNode {
  const [cause, setCause] = useState<string>();
  // Next withholds a server error's message from the browser, but the health check can name an outage.
  useEffect(() => {
    fetch("/api/health")
      .then((response) => response.json())
      .then(
        (health) => setCause(health.error?.message),
        () => setCause("Ibid's server cannot be reached."),
      );
  }, []);
  return (
    <Notice title="This page could not be shown">
      <p>{cause ?? "The server's log has the cause."} Nothing that you added is lost.</p>
      <Button onClick={() => location.reload()}>Try again</Button>
    </Notice>
  );
}
