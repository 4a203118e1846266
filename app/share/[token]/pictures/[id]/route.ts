import { cookies } from "next/headers";
import { openRoute } from "@/app/api/_http/route";
import { sendPicture } from "@/app/api/_http/send-picture";
import { SHARE_KEY_COOKIE } from "@/lib/base/headers";
import { openSharedPicture } from "@/lib/wiki/share/open-share";

export const GET = openRoute(
  { summary: "Get a picture that a shared page shows", media: "image/*" },
  async ({ params: { token, id }, query }) => {
    const key = (await cookies()).get(SHARE_KEY_COOKIE)?.value;
    return sendPicture(await openSharedPicture(token, key, id, query.page));
  },
);
