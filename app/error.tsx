"use client";

import type { ReactNode } from "react";
import { Failure } from "@/components/shell/failure";

export default function PageFailure(): ReactNode {
  return (
    <main>
      <Failure />
    </main>
  );
}
