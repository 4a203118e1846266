import type { Paragraph } from "@/lib/documents/paragraph";
import type { Candidate, SourceContext } from "../candidate";
import { extractChunk } from "./extract-chunk";

export default function extract({ source, chunks }: { source: SourceContext; chunks: Paragraph[][] }): Candidate[][] {
  return chunks.map((paragraphs) => extractChunk(source, paragraphs));
}
