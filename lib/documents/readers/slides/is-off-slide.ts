export type Size = { readonly width: number; readonly height: number };
export type Box = Size & { readonly x: number; readonly y: number };

/** Whether no part of a box is on the slide. Where a measure is missing, and so not a number, it is taken to be on it. */
export function isOffSlide({ x, y, width, height }: Box, slide: Size): boolean {
  return isBeyond(x, width, slide.width) || isBeyond(y, height, slide.height);
}

/** Text spills out of a box with no size, so one that only touches the edge may still be seen. */
function isBeyond(start: number, length: number, end: number): boolean {
  const margin = end / 100;
  return (start >= end && start + length > end + margin) || (start + length <= 0 && start < -margin);
}

/** The upright box around one that is turned about its middle. */
export function turn({ x, y, width, height }: Box, radians: number): Box {
  const [cos, sin] = [Math.abs(Math.cos(radians)), Math.abs(Math.sin(radians))];
  const [wide, high] = [width * cos + height * sin, width * sin + height * cos];
  return { x: x + (width - wide) / 2, y: y + (height - high) / 2, width: wide, height: high };
}
