import type { ReactNode } from "react";
import { getGrant, getVisitor } from "@/app/_auth/visitor";
import { signOutAction } from "@/app/account/actions";
import { Shell } from "@/components/shell/shell";
import { getSpace, listSpaces } from "@/lib/access/spaces";
import { countReview } from "@/lib/truth/review/list-review";
import { listTopicNames } from "@/lib/wiki/read/list-articles";

export default async function SpaceLayout({ children, params }: LayoutProps<"/s/[spaceId]">): Promise<ReactNode> {
  const grant = await getGrant((await params).spaceId, "read");
  const [visitor, space, spaces, topics, waiting] = await Promise.all([
    getVisitor(),
    getSpace(grant),
    listSpaces(grant.actorId, { limit: 200, cursor: "" }),
    listTopicNames(grant),
    countReview(grant),
  ]);
  return (
    <Shell
      space={space}
      spaces={spaces.items}
      topics={topics}
      waiting={waiting}
      account={visitor}
      signOut={signOutAction}
    >
      {children}
    </Shell>
  );
}
