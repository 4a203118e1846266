"use client";

import { type ReactNode, useEffect, useState } from "react";
import type { Drawing } from "./draw-diagram";

/** A Mermaid diagram. Its code shows until it is drawn, and stays where it cannot be. */
export function Diagram({ code }: { code: string }): ReactNode {
  const [drawing, setDrawing] = useState<Drawing | "failed" | null>(null);
  useEffect(() => {
    let isShown = true;
    import("./draw-diagram")
      .then(({ drawDiagram }) => drawDiagram(code))
      .catch(() => "failed" as const)
      .then((result) => isShown && setDrawing(result));
    return () => {
      isShown = false;
    };
  }, [code]);
  if (drawing && drawing !== "failed") {
    return <img {...drawing} alt={`Diagram: ${code}`} className="picture diagram" />;
  }
  return (
    <>
      <span dir="ltr" className="code-block">
        {code}
      </span>
      {drawing && <span className="font-sans text-xs text-muted">This diagram could not be drawn.</span>}
    </>
  );
}
