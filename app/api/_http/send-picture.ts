import type { PictureBytes } from "@/lib/documents/pictures/load-pictures";

/** Never stored by a browser or a proxy, so that no copy outlives an erasure or a revoked link. */
export function sendPicture({ mediaType, bytes }: PictureBytes): Response {
  return new Response(bytes, { headers: { "content-type": mediaType, "cache-control": "no-store" } });
}
