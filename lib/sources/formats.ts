import path from "node:path";
import { adviseSaving } from "./save-as";

/** The first extension and media type of each format are its usual ones. */
const FORMATS = {
  markdown: { extensions: ["md", "markdown", "mdown", "mkd"], types: ["text/markdown", "text/x-markdown"] },
  text: { extensions: ["txt", "text", "log"], types: ["text/plain"] },
  rst: { extensions: ["rst"], types: ["text/x-rst", "text/prs.fallenstein.rst"] },
  html: { extensions: ["html", "htm", "xhtml"], types: ["text/html", "application/xhtml+xml"] },
  pdf: { extensions: ["pdf"], types: ["application/pdf", "application/x-pdf"] },
  docx: {
    extensions: ["docx", "docm"],
    types: ["application/vnd.openxmlformats-officedocument.wordprocessingml.document"],
  },
  pptx: {
    extensions: ["pptx", "pptm", "ppsx"],
    types: ["application/vnd.openxmlformats-officedocument.presentationml.presentation"],
  },
  xlsx: { extensions: ["xlsx", "xlsm"], types: ["application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"] },
  odt: { extensions: ["odt"], types: ["application/vnd.oasis.opendocument.text"] },
  odp: { extensions: ["odp"], types: ["application/vnd.oasis.opendocument.presentation"] },
  ods: { extensions: ["ods"], types: ["application/vnd.oasis.opendocument.spreadsheet"] },
  csv: { extensions: ["csv", "tsv"], types: ["text/csv", "text/tab-separated-values"] },
  epub: { extensions: ["epub"], types: ["application/epub+zip"] },
  rtf: { extensions: ["rtf"], types: ["application/rtf", "text/rtf"] },
  eml: { extensions: ["eml"], types: ["message/rfc822"] },
  msg: { extensions: ["msg"], types: ["application/vnd.ms-outlook"] },
  mbox: { extensions: ["mbox"], types: ["application/mbox"] },
  ics: { extensions: ["ics", "ical"], types: ["text/calendar", "application/ics"] },
  slack: { extensions: ["json"], types: ["application/json"] },
  vtt: { extensions: ["vtt"], types: ["text/vtt"] },
  srt: { extensions: ["srt"], types: ["application/x-subrip", "text/srt"] },
  picture: {
    extensions: ["png", "jpg", "jpeg", "jfif", "gif", "webp", "avif", "tif", "tiff", "svg"],
    types: ["image/png", "image/jpeg", "image/gif", "image/webp", "image/avif", "image/tiff", "image/svg+xml"],
  },
  zip: { extensions: ["zip"], types: ["application/zip", "application/x-zip-compressed"] },
} as const satisfies Record<string, { extensions: readonly string[]; types: readonly string[] }>;

export type Format = keyof typeof FORMATS;

const NAMES = Object.keys(FORMATS) as Format[];
const BY_EXTENSION = new Map<string, Format>(
  NAMES.flatMap((name) => FORMATS[name].extensions.map((end) => [`.${end}`, name] as const)),
);
const BY_TYPE = new Map<string, Format>(NAMES.flatMap((name) => FORMATS[name].types.map((type) => [type, name])));
const PASTEABLE: readonly Format[] = ["markdown", "text", "rst", "html", "csv", "vtt", "srt"];

const extensionOf = (name: string): string => path.posix.extname(name).toLowerCase();

export function findFormat(name: string): Format | null {
  return BY_EXTENSION.get(extensionOf(name)) ?? null;
}

/** Also for a picture of a type that cannot be shown. */
export function isPictureName(name: string): boolean {
  return findFormat(name) === "picture" || /\.(?:bmp|hei[cf]|[ew]mf|ico|jxl)$/i.test(name);
}

/** The order to read files in: a picture costs nothing once a note is known to show it. */
export function withPicturesLast<T extends { readonly name: string }>(files: readonly T[]): T[] {
  return files.toSorted((a, b) => Number(isPictureName(a.name)) - Number(isPictureName(b.name)));
}

/** Takes a whole Content-Type header, parameters included. */
export function findFormatOfType(mediaType: string): Format | null {
  return BY_TYPE.get(mediaType.replace(/;.*/s, "").trim().toLowerCase()) ?? null;
}

/** With its dot. */
export function usualExtension(format: Format): string {
  return `.${FORMATS[format].extensions[0]}`;
}

/** Pasted text has a name of any kind, so its beginning can say what it is too. */
export function formatOfPaste(name: string, text: string): Format {
  const named = findFormat(name);
  if (named && PASTEABLE.includes(named)) return named;
  if (/^\s*WEBVTT\b/.test(text)) return "vtt";
  return /^\s*<(!doctype html|html|body|article|div|h[1-6]|p)[\s>]/i.test(text) ? "html" : "markdown";
}

/** A file's name ends in its extension, and a web page's begins with its host. Any other is a title that someone typed. */
export function isPath(name: string): boolean {
  return findFormat(name) ? !name.includes(" / ") : /^[^\s/]+[.:][^\s/]+\/\S*$/.test(name);
}

/** "." where there is none. */
export function folderOf(name: string): string {
  return isPath(name) ? path.posix.dirname(name) : ".";
}

/** Only text can be pasted, so a name with no `format` is a file's whatever it looks like. */
export function withoutFolders(name: string, format?: Format | null): string {
  return format === null || isPath(name) ? path.posix.basename(name) : name;
}

/** A file's name without its folders, a known extension, or the id that Notion appends. */
export function stemOf(name: string): string {
  const base = withoutFolders(name);
  const stem = findFormat(name) ? base.slice(0, -extensionOf(base).length) : base;
  return stem.replace(/(?<=\S)[ _-][0-9a-f]{32}(?:_all)?$/, "");
}

/** In the reason of every file that is turned away for its type. */
export const NOT_SUPPORTED = "not supported";

export function explainUnsupported(name: string): string {
  const extension = extensionOf(name);
  const what = extension ? `${extension} files are ${NOT_SUPPORTED}` : `A file with no extension is ${NOT_SUPPORTED}`;
  return `${what}. ${adviseSaving(extension)}`;
}
