const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** "2024-03-05" becomes "5 March 2024". */
export function formatDay(day: string | null): string {
  return day ? DAY.format(new Date(day)) : "date unknown";
}

export function formatMoment(moment: Date): string {
  return `${DAY.format(moment)}, ${moment.toISOString().slice(11, 16)} UTC`;
}

export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** At most `length` characters on one line, cut at a word where there are words. */
export function abridge(text: string, length: number): string {
  const letters = [
    ...text
      .slice(0, length * 8)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  if (letters.length <= length) return letters.join("");
  return `${letters
    .slice(0, length - 1)
    .join("")
    .replace(/\s+\S{0,20}$/, "")}…`;
}

export function capitalise(text: string): string {
  // Leaves "iPhone", "size_t" and the like as their authors wrote them.
  return /^\p{Ll}+(?:$|[\s,'’-])/u.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** `cost` and `currency` are null where no price is set. */
export type Amount = { readonly tokens: number; readonly cost: number | null; readonly currency: string | null };

export function formatMoney(cost: number, currency: string): string {
  const money = new Intl.NumberFormat("en", { style: "currency", currency });
  return cost > 0 && cost < 0.005 ? `under ${money.format(0.01)}` : money.format(cost);
}

/** To two figures, which is all that an estimate is good for. */
export function formatEstimate({ tokens, cost, currency }: Amount): string {
  const price = cost !== null && currency ? ` (${formatMoney(cost, currency)})` : "";
  return tokens === 0 ? "no tokens" : `about ${countOf(Number(tokens.toPrecision(2)), "token")}${price}`;
}
