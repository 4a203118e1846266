import { expect, test } from "vitest";
import { wordingOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

// A bar marks each place where a sentence ends.
test.each([
  ["German dates", "Der Umzug ist am 4. Mai.|Die Halle öffnet im 3. Quartal.|Wir zahlen bis 1. 7. 2026 die Hälfte."],
  ["German abbreviations", "Das kostet ca. 80 € inkl. Versand, d. h. mehr als z. B. Holz.|Es sind 2 Mio.|Das reicht."],
  ["a number that ends a German sentence", "Wir sind in Raum 12.|Die Tür ist offen.|Es war 2024.|Anna kam."],
  ["terse German", "Abgabe 9. Oktober, Preis ca. 80 € zzgl. Porto, z. B. Briefe.|Prüfung 2. Quartal."],
  ["French", "M. Roux a signé l'art. 4 le 3 mai.|Marie dit : « Il est prêt. »|Le prix est d'env. 50 €."],
  ["Spanish", "La Sra. Vidal vive en la Avda. Central, núm. 8.|El pago es de aprox. 90 euros."],
  ["Italian", "Il dott. Neri firma la pag. 3 del contratto.|La sede resta qui."],
  ["Dutch", "Het plan van dhr. De Wit kost o.a. 40 euro, bijv. voor verf.|Dat is veel."],
  ["Portuguese", "A Dra. Lima mora na Av. Brasil.|Ela paga aprox. 90 reais."],
  ["Danish", "Mødet er den 5. marts kl. 14 og handler bl.a. om løn.|Vi ses."],
  ["Swedish", "Vi köper t.ex. Volvo för ca. 90 000 kr. per år.|Det räcker."],
  ["Finnish", "Kokous on 5. maaliskuuta ja paikka on esim. Turku.|Se riittää."],
  ["Polish", "Biuro jest przy ul. Długiej od 2020 r. i kosztuje ok. 900 zł miesięcznie.|To dużo."],
  ["Czech", "Schůze je 5. března, tzn. ve středu.|Přijde Ing. Malý."],
  ["Russian", "Офис в г. Казань стоит 90 тыс. руб. в месяц.|Это много."],
  ["Turkish", "Prof. Kaya 3. katta çalışıyor ve 2. Bölüm için yazıyor.|Bu yeterli."],
  ["German chat in lower case", "das passt so.|ich mache das am 3. mai.|bis dann"],
  [
    "English numbers and letters",
    "We use port 8.|May I change it?|We chose plan B.|Ana agrees.|It is 12.|April is next.",
  ],
  ["English with initials and a European date", "It was signed by J. Okoro on 3. March 2025 for ca. 40 days.|Bo left."],
  ["English chat in lower case", "Sounds good to me.|will ship it in the app.|then the test."],
  ["terse English notes", "fix config.|ship prod.|Headcount 12.|Budget 40k."],
  ["marks of notes", "The rent is due.¹|The hall is shut.²˒³|It reopens."],
])("sentences are whole in %s", async (_kind, marked) => {
  expect(wordingOf(await renderNote(marked.replaceAll("|", " ")))).toEqual(marked.split("|"));
});
