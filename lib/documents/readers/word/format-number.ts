const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const CYRILLIC = "абвгдежзиклмнопрстуфхцчшщыэюя";
/** The largest Roman numeral. Letters repeat without end, so they stop there too. */
const LARGEST = 3999;

/** A list's number in one of Word's schemes, such as "lowerRoman". Any other scheme gives digits. */
export function formatNumber(number: number, scheme: string): string {
  if (scheme === "none") return "";
  if (scheme === "decimalZero") return String(number).padStart(2, "0");
  if (number < 1 || number > LARGEST) return String(number);
  const lower = spell(number, scheme);
  return /upper/i.test(scheme) ? lower.toUpperCase() : lower;
}

function spell(number: number, scheme: string): string {
  if (scheme.endsWith("Roman")) return toRoman(number);
  if (scheme.endsWith("Letter")) return toLetters(number, LATIN);
  return scheme.startsWith("russian") ? toLetters(number, CYRILLIC) : String(number);
}

function toRoman(number: number): string {
  const [letters, value] = ROMAN.find(([, worth]) => worth <= number) ?? [];
  return value ? letters + toRoman(number - value) : "";
}

/** After "z" come "aa" and "bb". */
function toLetters(number: number, alphabet: string): string {
  return alphabet.charAt((number - 1) % alphabet.length).repeat(Math.ceil(number / alphabet.length));
}
