import { replacePassword } from "@/lib/access/passwords";
import { dataFolder } from "@/lib/platform/settings";
import { openDatabase } from "./open-database";

export async function resetPassword(email: string): Promise<number> {
  await openDatabase(dataFolder());
  const password = await replacePassword(email);
  console.log(
    `The new password of ${email} is:\n\n  ${password}\n\nAll its sessions and API tokens have been revoked.`,
  );
  return 0;
}
