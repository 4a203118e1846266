import type { ReactNode } from "react";
import type { SpaceView } from "@/lib/access/spaces";
import { addressOf } from "@/lib/base/addresses";
import { CommandDialog } from "../ui/command-dialog";
import { CommandForm } from "../ui/command-form";
import { Field } from "../ui/field";
import { Section } from "../ui/section";

export function SpaceNameForm({ space: { id, name } }: { space: SpaceView }): ReactNode {
  return (
    <CommandForm method="PATCH" url={addressOf.api(id)} label="Rename" done="Renamed." inline>
      <Field label="Name" name="name" required maxLength={100} defaultValue={name} dir="auto" />
    </CommandForm>
  );
}

export function SpaceActions({ space: { id, name, role } }: { space: SpaceView }): ReactNode {
  const api = addressOf.api(id);
  if (role !== "owner") {
    return (
      <Section title="Leave" about="Your sources and edits stay. You would need a new invitation to come back.">
        <CommandDialog
          opener="Leave this space"
          title={`Leave ${name}?`}
          label="Leave"
          tone="danger"
          method="DELETE"
          url={`${api}/membership`}
          next="/"
        >
          <p>Your conversations here, and the public links that you made, are deleted.</p>
        </CommandDialog>
      </Section>
    );
  }
  return (
    <Section title="Delete" about="To keep it for the others instead, make one of them the owner under Members.">
      <CommandDialog
        opener="Delete this space"
        title={`Delete ${name}?`}
        label="Delete for good"
        tone="danger"
        method="DELETE"
        url={api}
        next="/"
      >
        <p>
          Every source, page, conversation and link in it is deleted, for all its members. This cannot be undone. You
          can{" "}
          <a href={`${api}/export`} download className="link-in-text">
            export the wiki
          </a>{" "}
          first.
        </p>
        <Field label="Type the space’s name" name="confirm" required autoComplete="off" autoFocus />
      </CommandDialog>
    </Section>
  );
}
