/**
 * A value key is parts joined by ";". Each is "type=size", then any units: "amount=12 gbp /seat".
 * The types are amount, length, date, day, time, every and name.
 */
export type ValuePart = { readonly type: string; readonly size: string; readonly units: string[] };

/** `apart` values measure different things, as 8 engineers and 3 designers do, and so never compete. */
export type Likeness = "same" | "differs" | "apart";

export function partsOf(key: string | undefined): ValuePart[] {
  return (key ? key.split(";") : []).map((part) => {
    const type = part.slice(0, Math.max(part.indexOf("="), 0)) || "name";
    const rest = part.slice(part.indexOf("=") + 1);
    const [size = "", ...units] = type === "name" ? [rest] : rest.split(" ");
    return { type, size, units };
  });
}

export function compareValues(a: string | undefined, b: string | undefined): Likeness {
  if (a === b) return "same";
  const others = partsOf(b);
  const found = partsOf(a).flatMap((part) => others.map((other) => compareParts(part, other)));
  return found.includes("differs") ? "differs" : found.includes("same") ? "same" : "apart";
}

function isWithin(some: readonly string[], all: readonly string[]): boolean {
  return some.every((item) => all.includes(item));
}

/** A currency, a physical unit or a rate, as against a thing that is counted. */
function isMeasure(unit: string): boolean {
  return /^(?:\/.*|gbp|usd|eur|jpy|inr|chf|percent|byte|gram|metre|litre|degree|person)$/.test(unit);
}

const nest = (a: readonly string[], b: readonly string[]): boolean => isWithin(a, b) || isWithin(b, a);

/** What is cancelled has lost its date. */
const isCalledOff = (a: ValuePart, b: ValuePart): boolean => a.size === "cancelled" && b.type === "date";

function compareParts(a: ValuePart, b: ValuePart): Likeness {
  if (isCalledOff(a, b) || isCalledOff(b, a)) return "differs";
  if (a.type !== b.type || !nest(a.units, b.units)) return "apart";
  // "14 vans" and "3 electric vans" count different things, though "14" alone could be either.
  const [left, right] = [a, b].map(({ units }) => units.filter((unit) => !isMeasure(unit)).join());
  if (left && right && left !== right) return "apart";
  return isSame(a.type, a.size, b.size) ? "same" : "differs";
}

function isSame(type: string, a: string, b: string): boolean {
  // "Ana" may well be "Ana Okoro", and a false retirement is worse than a miss.
  if (type === "name") return nest(a.split(" "), b.split(" "));
  if (type === "date") return isSameDate(a, b);
  // "3:30" may be the afternoon.
  if (type === "time") return onDial(a) === onDial(b);
  return a === b;
}

const onDial = (time: string): string => time.replace(/\d\d(?=:)/g, (hour) => `${Number(hour) % 12}`);

/** A day agrees with the month and the quarter that it lies in. A guessed year is not held against it. */
function isSameDate(a: string, b: string): boolean {
  const [[yearA, monthA = "", dayA], [yearB, monthB = "", dayB]] = [splitDate(a), splitDate(b)];
  if (yearA !== yearB && !a.endsWith("~") && !b.endsWith("~")) return false;
  if (!monthA || !monthB) return true;
  if (monthA.startsWith("q") || monthB.startsWith("q")) return quarterOf(monthA) === quarterOf(monthB);
  return monthA === monthB && (!dayA || !dayB || dayA === dayB);
}

const splitDate = (date: string): string[] => date.replace("~", "").split("-");
const quarterOf = (month: string): string => (month.startsWith("q") ? month : `q${Math.ceil(Number(month) / 3)}`);
