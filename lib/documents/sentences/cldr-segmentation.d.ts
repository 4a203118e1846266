declare module "cldr-segmentation" {
  /** Each language's abbreviations, with their final stops. */
  export const suppressions: Record<string, { readonly list: readonly string[] }>;
}
