import { type ErrorCode, isAppError } from "@/lib/base/errors";
import { db } from "@/lib/platform/db";
import { amendSettings } from "@/lib/platform/settings";
import { compareWithPrevious } from "./edit/history";
import { divideIntoParts } from "./edit/list-parts";
import { exportSource } from "./export/export-source";
import { exportArticles } from "./export/export-wiki";
import { writeMarkdown } from "./export/get-markdown";
import { cutArticle } from "./read/get-article";
import { judgeArticle } from "./read/list-page-judgements";
import { showsPicture } from "./share/shared-pictures";
import { layOutForGuest } from "./share/view-as-guest";

const READS = {
  compareWithPrevious,
  cutArticle,
  divideIntoParts,
  exportArticles,
  exportSource,
  judgeArticle,
  layOutForGuest,
  showsPicture,
  writeMarkdown,
};
export type Reads = typeof READS;

/** The thread may have been started before the database was. */
type Task = { readonly name: keyof Reads; readonly given: unknown[]; readonly databaseUrl: string };

/** An error that is thrown across threads loses its code. */
type Outcome = { readonly result: unknown } | { readonly code: ErrorCode; readonly message: string };

export default async function readOnThread({ name, given, databaseUrl }: Task): Promise<Outcome> {
  amendSettings({ DATABASE_URL: databaseUrl });
  try {
    return { result: await Reflect.apply(READS[name], undefined, given) };
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { code: error.code, message: error.message };
  } finally {
    // A thread sleeps between tasks, and would hold its connections all the while.
    await db().$disconnect();
  }
}
