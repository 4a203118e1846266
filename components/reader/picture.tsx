import type { ReactNode } from "react";
import { abridge } from "@/lib/base/format";
import { PICTURE_FAULTS } from "@/lib/base/pictures";
import type { PagePicture } from "@/lib/documents/pictures/to-page-picture";

const MAX_ALT = 300;

/** A source's picture, or why it is not shown. Inside a link it has no link of its own. */
export function Picture({
  picture,
  alt,
  isLinked,
}: {
  picture: PagePicture;
  alt: string;
  isLinked?: boolean;
}): ReactNode {
  const words = abridge(alt, MAX_ALT);
  if ("src" in picture) {
    const { src, width, height } = picture;
    // Not Next's Image, whose optimiser would keep a picture past the reader's right to it.
    const image = (
      <img src={src} alt={words || "Picture"} width={width} height={height} loading="lazy" className="picture" />
    );
    return isLinked ? image : <a href={src}>{image}</a>;
  }
  const why = PICTURE_FAULTS[picture.fault];
  if (isLinked) return <span title={why}>{words || "Picture"}</span>;
  return (
    <span className="picture-fault">
      {words && <span className="text-ink">{words} · </span>}
      {why}{" "}
      {picture.href && (
        <a href={picture.href} rel="noopener noreferrer nofollow ugc" className="link">
          Open it
        </a>
      )}
    </span>
  );
}
