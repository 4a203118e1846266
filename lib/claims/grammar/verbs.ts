const listOf = (verbs: string): ReadonlySet<string> => new Set(verbs.trim().split(/,\s+/));

/** "X moves to Y" and "we moved X to Y" both give X the value Y in place of another. */
export const CHANGE_VERBS = listOf(`
  move, move up, move back, move forward, move over, move out, shift, slip, slip back, slide, postpone, delay, defer, push,
  push back, push out, bring forward, bring down, pull, pull forward, put back, put up, put off, reschedule, rebook, raise,
  rise, go up, go down, come down, increase, grow, climb, jump, double, triple, bump, bump up, up, lift, boost, expand,
  extend, lengthen, widen, lower, reduce, decrease, cut, cut back, drop, fall, shrink, halve, trim, slash, shorten, tighten,
  relax, scale, scale up, scale down, scale back, change, change over, revise, revise up, revise down, adjust, update, amend,
  correct, reset, renegotiate, switch, switch over, migrate, transition, convert, upgrade, downgrade, relocate, rename,
  transfer, revert, rotate, top up, turn up, turn down, turn, rewrite, port`);

export const HANDS_OVER = listOf("hand, hand over, hand off, pass, pass on, reassign, give");
export const TAKES_OVER = listOf("take over, take, inherit, assume, step, step up");
export const SUCCEEDS = listOf("replace, succeed, supersede, swap, swap out");
export const APPOINTS = listOf("become, appoint, name, elect, promote, make, hire, engage, choose, select, pick");
export const GIVES_UP = listOf(
  "stop, drop, abandon, retire, discontinue, ditch, leave, quit, step down, stand down, resign, move off, phase out, decommission",
);

/** These say that there is a value and nothing about what it measures. */
export const LIGHT_VERBS = listOf(`
  be, become, remain, stay, stand, sit, total, come, amount, equal, set, fix, schedule, plan, book, confirm, slate, pencil,
  happen, occur, fall, take place, hold, run, meet, go, go out, go ahead, have, get, receive, give, grant, entitle, allow, offer,
  include, contain, need, require, take, do, make, carry out, perform, send, send out, approve, agree, configure, list, expect, work`);

/** What these tell of is no fact of the writer's. */
export const REPORTS = listOf(`
  say, claim, think, believe, suggest, propose, recommend, ask, request, want, wish, hope, prefer, consider, discuss, argue,
  assume, guess, estimate, predict, forecast, quote, mention, tell, hear, feel, seem, try, explore, evaluate, reject, deny,
  refuse, decline, imagine, mean, like`);
