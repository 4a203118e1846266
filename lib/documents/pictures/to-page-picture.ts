import type { DrawnPicture, PictureFault, ShownPicture } from "@/lib/base/pictures";

/** `src` is where its reader fetches it. A picture on another site has only an `href`, for the reader to follow or not. */
export type PagePicture =
  (DrawnPicture & { readonly src: string }) | { readonly fault: PictureFault; readonly href?: string };

const MAX_ADDRESS = 2000;

export function toPagePicture(
  shown: ShownPicture | undefined,
  address: string,
  srcOf: (id: string) => string,
): PagePicture {
  if (shown && "id" in shown) return { ...shown, src: srcOf(shown.id) };
  const href = address.replace(/^<|>$/g, "");
  const leadsOut = shown?.fault === "remote" && /^https?:\/\//i.test(href) && href.length <= MAX_ADDRESS;
  return { fault: shown?.fault ?? "missing", href: leadsOut ? href : undefined };
}
