import { findFrontMatter, markdownParser } from "./blocks";

const WEB_ADDRESS = /^<?(https?:\/\/|mailto:)/i;

export function isWebAddress(href: string): boolean {
  return WEB_ADDRESS.test(href);
}

/**
 * A source's Markdown with a backslash before each tag, image and link that does not lead to the web,
 * so that any viewer shows them as text, fetches nothing and meets no dead link. Code is left alone,
 * and so are the pictures at the addresses in `kept`.
 */
export function disarm(source: string, kept: ReadonlySet<string> = new Set()): string {
  const bodyStart = findFrontMatter(source)?.end ?? 0;
  const body = source.slice(bodyStart);
  const verbatim: [number, number][] = [];
  const marks = new Set<number>();
  markdownParser.parse(body).iterate({
    enter: ({ name, from, to, node }) => {
      const url = node.getChildren("URL").at(-1);
      const leadsToWeb = url && isWebAddress(body.slice(url.from, url.to));
      if (/^(InlineCode|FencedCode|CodeBlock|Escape)$/.test(name) || (name === "Autolink" && leadsToWeb)) {
        verbatim.push([from, to]);
      } else if (name === "Image") {
        if (!url || !kept.has(body.slice(url.from, url.to))) marks.add(from).add(from + 1);
      } else if ((name === "Link" || name === "LinkReference") && url && !leadsToWeb) {
        marks.add(from);
      }
    },
  });
  let next = 0;
  const escaped = body.replace(/<(?=[a-z/!?])|[![]/gi, (mark, at: number) => {
    while ((verbatim[next]?.[1] ?? Number.POSITIVE_INFINITY) <= at) next++;
    const isVerbatim = (verbatim[next]?.[0] ?? Number.POSITIVE_INFINITY) <= at;
    return !isVerbatim && (mark === "<" || marks.has(at)) ? `\\${mark}` : mark;
  });
  return source.slice(0, bodyStart) + escaped;
}
