/** What opens a message in a chat's export. `date` is as written, and `time` is by the 24-hour clock. */
export type Stamp = {
  readonly date: string;
  readonly time: string;
  /** What sets it off from the message: iOS has brackets, and Android a dash. */
  readonly mark: "brackets" | "dash" | "none";
  readonly rest: string;
};

const DATE = String.raw`(?<date>\d{1,4}(?:[/-]|\. ?)\d\d?(?:(?:[/-]|\. ?)\d{1,4})?)\.?(?: ?[гр]\.)?`;
const HALF = String.raw`[ap]\.? ?m\.?|[fe]m|vorm\.|nachm\.|ÖÖ|ÖS|π\.μ\.|μ\.μ\.|SA|CH|PG|PTG|ص|م|da \p{L}+|\p{L}+(?:ens|ags|nds|hts)`;
/** Such as 下午 and 오전, or the "kl." and "um" that some languages put before a time. */
const BEFORE = String.raw`(?<before>\p{L}{1,6}\.?) ?`;
const CLOCK = String.raw`(?:${BEFORE})?(?<clock>\d\d?[:.]\d\d(?:[:.]\d\d)?)(?: ?(?<half>${HALF}))?`;
const END = String.raw`(?<end>\] ?| [-–] |:? )`;
/** WhatsApp's desktop programs copy the time first. */
const LAYOUTS = [`^(?<open>\\[)?${DATE}[,،]? ${CLOCK}${END}`, `^(?<open>\\[)${CLOCK}, ${DATE}${END}`].map(
  (layout) => new RegExp(layout, "iu"),
);
const MORNING =
  /^(?:a ?m|fm|vorm|öö|πμ|sa|pg|ص|上午|早上|凌晨|清晨|午前|오전|morgens|vormittags|da manhã|da madrugada)$/;
const AFTERNOON = /^(?:p ?m|em|nachm|ös|μμ|ch|ptg|م|下午|晚上|傍晚|午後|오후|nachmittags|abends|da tarde|da noite)$/;
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6];
const DIRECTION = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const LONGEST = 70;

export function withoutDirection(text: string): string {
  return text.replace(DIRECTION, "");
}

export function readStamp(line: string): Stamp | null {
  const opening = line.slice(0, LONGEST);
  const plain = withoutDirection(opening)
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(
      /[٠-٩۰-۹०-९০-৯]/g,
      (digit) => `${digit.charCodeAt(0) - (ZEROS.findLast((zero) => zero <= digit.charCodeAt(0)) ?? 0)}`,
    );
  const found = LAYOUTS[0]?.exec(plain) ?? LAYOUTS[1]?.exec(plain);
  const { open, date = "", clock = "", before = "", half = before, end = "" } = found?.groups ?? {};
  const time = found && toClock(clock, half.toLowerCase().replaceAll(".", ""));
  if (!time || Boolean(open) !== end.startsWith("]")) return null;
  // The marks of direction that follow the stamp say something of the message, so they stay.
  let cut = found[0].length;
  for (const { index } of opening.matchAll(DIRECTION)) if (index < cut) cut++;
  return { date, time, mark: open ? "brackets" : /[-–]/.test(end) ? "dash" : "none", rest: line.slice(cut) };
}

function toClock(clock: string, half: string): string | null {
  const [written = "", ...rest] = clock.split(/[:.]/);
  const hour = Number(written);
  if (hour > 23 || rest.some((part) => Number(part) > 59)) return null;
  const isLate =
    AFTERNOON.test(half) ||
    (/^(?:中午|mittags)$/.test(half) && hour < 11) ||
    (half === "nachts" && hour > 6 && hour < 12);
  const whole = isLate ? (hour % 12) + 12 : MORNING.test(half) || half === "nachts" ? hour % 12 : hour;
  return [String(whole).padStart(2, "0"), ...rest].join(":");
}
