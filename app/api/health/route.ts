import { db } from "@/lib/platform/db";
import { openRoute } from "../_http/route";

export const GET = openRoute({ summary: "Whether Ibid can take work" }, async () => {
  await db().$executeRaw`SELECT 1`;
  return Response.json({ status: "ok" });
});
