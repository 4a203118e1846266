import { z } from "zod";

/** Slack's fields vary with the age of a message and the app that sent it, so one of another shape counts as absent. */
const maybe = <T extends z.ZodType>(type: T): z.ZodCatch<z.ZodOptional<T>> => type.optional().catch(undefined);
const Text = maybe(z.string());
const Flag = maybe(z.boolean());
const Stamp = z.coerce.string().regex(/^\d{1,10}(?:\.\d+)?$/);

/** A block, or a part of one. */
export type Element = {
  readonly type?: string;
  readonly text?: string | Element;
  readonly elements?: Element[];
  readonly fields?: Element[];
  readonly rows?: Element[][];
  readonly style?: string | { bold?: boolean; italic?: boolean; strike?: boolean; code?: boolean };
  readonly indent?: number;
  readonly offset?: number;
  readonly url?: string;
  readonly name?: string;
  readonly unicode?: string;
  readonly range?: string;
  readonly value?: string;
  readonly fallback?: string;
  readonly user_id?: string;
  readonly channel_id?: string;
  readonly usergroup_id?: string;
};

const Element: z.ZodType<Element> = z.lazy(() =>
  z.object({
    type: Text,
    text: maybe(z.union([z.string(), Element])),
    elements: maybe(z.array(Element)),
    fields: maybe(z.array(Element)),
    rows: maybe(z.array(z.array(Element.catch({})))),
    style: maybe(z.union([z.string(), z.object({ bold: Flag, italic: Flag, strike: Flag, code: Flag })])),
    indent: maybe(z.int()),
    offset: maybe(z.int()),
    url: Text,
    name: Text,
    unicode: Text,
    range: Text,
    value: Text,
    fallback: Text,
    user_id: Text,
    channel_id: Text,
    usergroup_id: Text,
  }),
);

const Attachment = z.object({
  pretext: Text,
  title: Text,
  title_link: Text,
  text: Text,
  fallback: Text,
  fields: maybe(z.array(z.object({ title: Text, value: Text }))),
  blocks: maybe(z.array(Element)),
  from_url: Text,
  original_url: Text,
  is_share: Flag,
  is_msg_unfurl: Flag,
});
const File = z.object({ name: Text, title: Text, mode: Text });
const Content = z.object({
  text: Text,
  blocks: maybe(z.array(Element)),
  attachments: maybe(z.array(Attachment)),
  files: maybe(z.array(File)),
  file: maybe(File),
});
const Earlier = maybe(z.object({ ts: Stamp }));

/** A message as Slack's export and its API give it. */
export const SlackMessage = Content.extend({
  type: z.literal("message").optional(),
  ts: Stamp,
  subtype: Text,
  thread_ts: maybe(Stamp),
  user: Text,
  user_profile: maybe(z.object({ real_name: Text, display_name: Text, name: Text })),
  username: Text,
  bot_id: Text,
  bot_profile: maybe(z.object({ name: Text })),
  edited: maybe(z.object({})),
  hidden: Flag,
  // An edit or a deletion is an entry of its own, which names its message in one of these ways.
  message: maybe(Content.extend({ ts: Stamp })),
  original: Earlier,
  previous_message: Earlier,
  original_ts: maybe(Stamp),
  deleted_ts: maybe(Stamp),
});
export type SlackMessage = z.infer<typeof SlackMessage>;
export type Attachment = z.infer<typeof Attachment>;

/** The names of people and channels, by their ids. */
export type Names = ReadonlyMap<string, string>;
