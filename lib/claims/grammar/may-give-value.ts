import { remember } from "@/lib/base/remember";
import { findValues } from "../values/find-values";

const HINT =
  /(?<=\S )(?!I\b)\p{Lu}|: | [=—–-] |\w-\d|\b(?:in|at|on point for) the [\p{L} -]{3,25}\.?$|^\S+ \w+s the |\b(?:now|status|floor|office|room|leads?|owns?|manage[sd]?|runs|charge|responsible|default|over|moved|changed|switched|replace[sd]|team|(?:is|are) (?:the|our|\w+\.?$))\b/u;

/** A quick look that spares most prose the grammar. */
export const mayGiveValue: (sentence: string) => boolean = remember(
  (sentence) => HINT.test(sentence) || findValues(sentence).length > 0,
);
