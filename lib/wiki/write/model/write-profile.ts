import { keepStatements, type Section, statementsOf } from "../../content";
import type { PersonPlan } from "../plan-person";
import { type Brief, draftSections } from "./draft-sections";

const MAX_CLAIMS = 12;

/** A person's page under a short profile by the model. What the profile says is not listed again, open actions apart. */
export async function withProfile(brief: Brief, { sections, related, claims }: PersonPlan): Promise<Section[]> {
  const standing = claims.filter(({ status }) => status === "standing");
  if (standing.length === 0 || sections.length + related.length === 0) return sections;
  const roles = new Set(
    statementsOf({ sections: sections.filter(({ key }) => key === "Roles" || key === "About") }).flatMap(
      ({ claimIds }) => claimIds,
    ),
  );
  const telling = standing.toSorted((a, b) => Number(roles.has(b.id)) - Number(roles.has(a.id))).slice(0, MAX_CLAIMS);
  const profile = await draftSections(brief, { key: "profile", claims: telling, isLead: true });
  const cited = new Set(statementsOf({ sections: profile }).flatMap(({ claimIds }) => claimIds));
  const unsaid = (section: Section): Section[] =>
    keepStatements(
      { sections: [section], citations: {} },
      ({ claimIds, superseded }) => superseded === true || !claimIds.some((id) => cited.has(id)),
    ).sections;
  const fold = (section: Section): Section =>
    section.key === "History"
      ? { ...section, blocks: section.blocks.map((block) => ({ ...block, kind: "timeline" })) }
      : section;
  return [
    ...profile,
    ...sections.flatMap((section) => (section.key === "Open actions" ? [section] : unsaid(fold(section)))),
  ];
}
