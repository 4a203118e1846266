import { AppError } from "@/lib/base/errors";
import { openRoute } from "../_http/route";

const unknown = openRoute({ summary: "Any other address" }, async () => {
  throw new AppError("not_found", "There is no such route.");
});

export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT };
