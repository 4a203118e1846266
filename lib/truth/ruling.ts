import type { ClaimKind } from "@/lib/claims/candidate";
import type { Progress, Wording } from "@/lib/claims/wording";
import type { ClaimStatus } from "@/lib/platform/generated/enums";

export type Testimony = {
  /** The date of its message or else its source, never that of its upload. */
  readonly date: string | null;
  readonly sourceId: string;
  readonly start: number;
  /** -1 for low, 0 or absent for normal, 1 for high. */
  readonly authority?: number;
  readonly wording: Omit<Wording, "excerpt">;
};

/** A claim as settling sees it. */
export type Rival = { readonly id: string; readonly kind: ClaimKind; readonly evidence: readonly Testimony[] };

/** `from` is null where nobody dated it, and `to` while it holds or where its end has no date. */
export type Spell = { readonly from: string | null; readonly to: string | null };

/** `validFrom` and `validTo` are those of the last spell. */
export type Outcome = {
  readonly status: ClaimStatus;
  readonly validFrom: string | null;
  readonly validTo: string | null;
  readonly spells?: Spell[];
  readonly supersededBy?: string;
  readonly amendedBy?: string[];
  /** The claim that says the same, and is shown in its place. */
  readonly sameAs?: string;
  /** How an action stands, all sources considered. */
  readonly progress?: Progress;
};

/** How the claims of one dispute stand, and why. */
export type Ruling = {
  readonly reason: string;
  readonly outcomes: ReadonlyMap<string, Outcome>;
};
