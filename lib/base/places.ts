/** Where a passage lies in its original file. `time` is "HH:MM:SS". */
export type Place = {
  readonly page?: number;
  readonly slide?: number;
  readonly sheet?: string;
  readonly time?: string;
};

export function describePlace(place: Place | undefined): string | undefined {
  const { page, slide, sheet, time } = place ?? {};
  return (
    (page && `page ${page}`) || (slide && `slide ${slide}`) || (sheet && `sheet ${sheet}`) || (time && `at ${time}`)
  );
}
