/** A different name for each number, none within one letter of another. */
export function inventName(number: number) {
  const letters = [...number.toString(20).padStart(4, "0")].map(
    (digit) => "bcdfghjklmnpqrtvwxyz"[Number.parseInt(digit, 20)],
  );
  return `U${letters.map((letter) => `${letter}a${letter}`).join("")}o`;
}
