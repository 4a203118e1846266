import extract from "@/lib/claims/extractive/extract.thread";
import validate from "@/lib/claims/validate.thread";
import render from "@/lib/documents/render.thread";
import { chooseFinding } from "@/lib/sources/findings";
import { findFormat } from "@/lib/sources/formats";

/** What the readers make of a file, with the title, date and author that would be chosen. */
export async function renderNote(content: string | Uint8Array, name = "notes.md") {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const rendered = await render({ name, format: findFormat(name), bytes, maxFileBytes: 50 * 1024 * 1024 });
  if ("refusal" in rendered) return rendered;
  const chosen = (field) => chooseFinding(rendered.findings, field)?.value ?? null;
  return { ...rendered, title: chosen("title"), date: chosen("date"), author: chosen("author") };
}

/** The claims that the extractive compiler accepts from a note, without a database. */
export async function readNote(content: string, name = "notes.md") {
  const rendered = await renderNote(content, name);
  if ("refusal" in rendered) return { ...rendered, claims: [], rejected: [] };
  const source = { name, ...rendered };
  const chunks = rendered.nodes.flatMap((node) => (node.content ? [node.content] : []));
  const { accepted, rejected } = readChunks(source, chunks);
  const claims = accepted.claims.map(({ id, kind, predicate, subjects, wording, spans }) => ({
    ...{ id, kind, spans, predicate: predicate?.name, subject: subjects.find(({ weight }) => weight > 0)?.name },
    ...wording,
  }));
  return { ...rendered, claims, rejected };
}

/** The extractive compiler's candidates for some chunks, validated. */
export function readChunks(source, chunks) {
  const parts = extract({ source, chunks }).map((candidates, at) => ({ candidates, paragraphs: chunks[at] }));
  return validate({ source, parts });
}
