/** Why a picture that a text refers to is not drawn. */
export type PictureFault = "missing" | "remote" | "large" | "format" | "damaged";

/** `width` and `height` are in CSS pixels. `fileName` is its name in an export, and says nothing of its source. */
export type DrawnPicture = {
  readonly id: string;
  readonly width: number;
  readonly height: number;
  readonly fileName: string;
};

export type ShownPicture = DrawnPicture | { readonly fault: PictureFault };

/** What stands in a picture's place. */
export const PICTURE_FAULTS: Record<PictureFault, string> = {
  missing: "This picture is not among the sources.",
  remote: "This picture is on another site, and is not loaded.",
  large: "This picture is too large to show.",
  format: "This picture is in a format that cannot be shown.",
  damaged: "This picture is damaged.",
};

/** Starts the address of a picture that is kept with its source. The hash of its bytes follows. */
export const KEPT_PICTURE = "picture:";
