import type { Predicate } from "../predicates";
import type { Term } from "./terms";

/** What one clause says: something has a value, or no longer has one. */
export type Assertion = {
  /** What has the value, head last. Empty where the heading or the sentence before must say. */
  readonly about: Term[];
  readonly predicate?: Predicate;
  /** The words that named the predicate, as "venue" names the location. */
  readonly noun?: Term[];
  /** The verb, where it has a meaning of its own that no default predicate covers. */
  readonly verb?: string;
  /** Several only for an occasion: "on Mondays at 9 in Room 4". None where `was` has merely ended. */
  readonly values: Term[][];
  readonly was?: Term[];
  readonly change: boolean;
  readonly one: boolean;
  /** Its value joins any others, whatever it says of when it starts. */
  readonly joins?: boolean;
  /** It hands something over without saying in which role it is held. */
  readonly anyRole?: boolean;
  readonly forPurpose?: boolean;
  readonly effective?: string;
};
