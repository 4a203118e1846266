import path from "node:path";

/** The relative links and footnote marks in a Markdown wiki that lead nowhere. */
export function findDeadLinks(files: Record<string, string>) {
  return Object.entries(files).flatMap(([name, text]) => {
    if (name.startsWith("sources/")) return [];
    const body = text
      .replace(/^---\n[\s\S]*?\n---\n/, "")
      .replace(/^ *(```+).*\n[\s\S]*?^ *\1$/gm, "")
      .replace(/(?<!\\)`[^`\n]*`/g, "");
    const targets = [...body.matchAll(/(?<!\\)\]\((?!<?(?:https?|mailto):)([^)]+)\)/gi)].map(([, href]) =>
      path.posix.join(path.posix.dirname(name), href),
    );
    const marks = [...body.matchAll(/(?<!\\)\[\^\d+\](?!:)/g)].map(([mark]) => mark);
    return [
      ...targets.filter((target) => !(target in files)),
      ...marks.filter((mark) => !body.includes(`\n${mark}: `)),
    ].map((lost) => `${name}: ${lost}`);
  });
}
