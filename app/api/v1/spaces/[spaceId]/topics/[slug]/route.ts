import { spaceRoute } from "@/app/api/_http/route";
import { findOverview } from "@/lib/wiki/read/find-overview";
import { getTopic } from "@/lib/wiki/read/list-articles";

export const GET = spaceRoute("read", { summary: "List a topic's articles" }, async ({ grant, params }) => {
  const { entries, ...topic } = await getTopic(grant, params.slug);
  const blocks = (await findOverview(grant, topic.slug, entries))?.blocks ?? [];
  const sentences = blocks
    .flatMap((block) => ("lines" in block ? block.lines : []))
    .map(({ runs }) => runs.map(({ text }) => text).join(""));
  return Response.json({
    ...topic,
    overview: sentences.join(" ") || null,
    items: entries.map(({ slug, title }) => ({ slug, title })),
  });
});
