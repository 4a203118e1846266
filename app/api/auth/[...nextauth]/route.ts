import type { NextRequest } from "next/server";
import { handlers } from "@/app/_auth/next-auth";
import { publicOrigin } from "@/app/_auth/public-origin";

/** Next names the host that it listens on, but a provider must be told the one that the browser used. */
function asRequested(request: NextRequest): NextRequest {
  const { pathname, search } = request.nextUrl;
  // A NextRequest would turn 127.0.0.1 into localhost.
  return Object.assign(new Request(publicOrigin(request.headers) + pathname + search, request), {
    nextUrl: request.nextUrl,
  }) as NextRequest;
}

export const GET = (request: NextRequest): Promise<Response> => handlers.GET(asRequested(request));
export const POST = (request: NextRequest): Promise<Response> => handlers.POST(asRequested(request));
