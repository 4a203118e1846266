import { openPicture } from "./open-picture";

/** Models scale a picture down to about this, and some charge for what they were sent. */
const PIXELS = 2_000_000;

/** A picture as a `data:` address for a model, with no metadata. Null if it cannot be drawn. */
export default async function drawForModel(bytes: Uint8Array): Promise<string | null> {
  const picture = await openPicture(bytes);
  if ("fault" in picture) return null;
  const drawn = picture.draw(PIXELS).flatten({ background: "white" }).jpeg({ quality: 90 });
  return drawn.toBuffer().then(
    (jpeg) => `data:image/jpeg;base64,${jpeg.toString("base64")}`,
    () => null,
  );
}
