/** What to do with a type that is not read, and the extensions that it holds for. */
const ADVICE: readonly [advice: string, extensions: string][] = [
  ["Save it as .docx", "doc dot dotx dotm pages wps wpd wri abw sxw"],
  ["Save it as .pptx", "ppt pps pot potx key sxi"],
  ["Save it as .xlsx", "xls xlsb xlt xltx numbers sxc"],
  ["Save it as .odt", "fodt ott odm"],
  ["Save it as .odp", "fodp otp"],
  ["Save it as .ods", "fods ots"],
  ["Save it as .csv", "parquet sqlite db mdb accdb dbf sav dta jsonl ndjson"],
  ["Save it as .pdf", "xps oxps djvu ps pub vsd vsdx odg fodg indd dwg dxf mpp tex xmind"],
  ["Save it as .png", "bmp ico emf wmf emz wmz eps ai psd xcf tga jp2 svgz drawio excalidraw canvas sketch fig"],
  ["Save it as .jpg", "heic heif jxl dng raw cr2 cr3 nef arw"],
  ["Save it as .html", "mht mhtml webarchive chm enex"],
  ["Save it as .md", "ipynb mdx org adoc asciidoc textile wiki"],
  ["Save it as .txt", "xml yaml yml toml ini vcf"],
  ["Save it as .epub", "mobi azw azw3 fb2"],
  ["Save it as .eml", "emlx oft"],
  ["Save it as .ics", "vcs"],
  ["Save it as .srt", "ass ssa sbv sub ttml"],
  ["Save it as .zip", "7z rar tar gz tgz bz2 xz zst"],
  ["Export it from OneNote as .docx or .pdf", "one onepkg onetoc2"],
  ["Export its mail as .mbox, or save the messages as .msg or .eml,", "pst ost olm nsf"],
  ["It is only a link: download the document as .docx", "gdoc paper"],
  ["It is only a link: download the sheet as .xlsx", "gsheet"],
  ["It is only a link: download the slides as .pptx", "gslides"],
  ["It is only a link: save the page as .html", "url webloc"],
  ["Save its transcript as .vtt, .srt or .txt", "mp3 m4a wav ogg opus flac aac wma amr mp4 m4v mov avi mkv webm wmv"],
];

const BY_EXTENSION = new Map<string, string>(
  ADVICE.flatMap(([advice, extensions]) => extensions.split(" ").map((end) => [`.${end}`, advice] as const)),
);

/** A sentence for a file with this extension, which has its dot. */
export function adviseSaving(extension: string): string {
  // Thunderbird and Apple Mail give their mailboxes none.
  if (!extension) return "Rename it to end in .mbox if it is a mailbox, or in .txt if it is text, and add it again.";
  return `${BY_EXTENSION.get(extension) ?? "Save it as .pdf, .docx, .xlsx, .md or .txt"} and add it again.`;
}
