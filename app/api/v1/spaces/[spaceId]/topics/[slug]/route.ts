import { spaceRoute } from "@/app/api/_http/route";
import { getTopic } from "@/lib/wiki/read/list-articles";

export const GET = spaceRoute("read", { summary: "List a topic's articles" }, async ({ grant, params }) => {
  const { entries, ...topic } = await getTopic(grant, params.slug);
  return Response.json({ ...topic, items: entries.map(({ slug, title }) => ({ slug, title })) });
});
