import type { NextRequest } from "next/server";
import { oncePerProcess } from "@/lib/platform/once";
import { configuredEngine, settings } from "@/lib/platform/settings";

// Loaded on first use, so that the embedded engine never carries the SDK.
const handlers = oncePerProcess("inngest-route", async () => {
  const [{ serve }, { serveOptions }] = await Promise.all([import("inngest/next"), import("@/inngest/client")]);
  return serve(serveOptions());
});

async function handle(request: NextRequest, context: unknown): Promise<Response> {
  if (configuredEngine() === "inngest" && settings().IBID_WORKERS === "on")
    return (await handlers())[request.method as "GET" | "POST" | "PUT"](request, context);
  return Response.json(
    { error: { code: "not_found", message: "This process runs no jobs for Inngest." } },
    { status: 404 },
  );
}

export { handle as GET, handle as POST, handle as PUT };
