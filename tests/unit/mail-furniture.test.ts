import { expect, test } from "vitest";
import { paragraphsOf, wordingOf } from "../support/list-rendered";
import { makeMail } from "../support/make-files";
import { renderNote } from "../support/read-note";

const NEWS = "Heron ships in May.";
const asHtml = (text: string): string =>
  text.replace(/^.*$/gm, (line) => `<div>${line.replaceAll("<", "&lt;") || "<br>"}</div>`);
/** As plain text, as HTML, and as a quote in a reply. */
const readEachWay = (text: string) =>
  Promise.all(
    [
      { text },
      { html: asHtml(text) },
      { from: "cy@example.test", text: `On 4 Mar 2024, at 09:00, Ana Okoro wrote:\n${text.replace(/^/gm, "> ")}` },
    ].map((mail) => renderNote(makeMail(mail), "a.eml")),
  );

test.each([
  `CONFIDENTIAL\n\n${NEWS}`,
  `[SEC=PROTECTED]\n${NEWS}`,
  `Classification: Internal\n\n${NEWS}\n\nClassification: Internal`,
  `RESTRICTED: not for distribution.\n\n${NEWS}`,
  `COMPANY CONFIDENTIAL – Do not share with customers.\n\n${NEWS}`,
  `FENWOLD LTD – CONFIDENTIAL\nThis message is marked as Restricted. It must not be forwarded.\n\n${NEWS}`,
  `WARNING: External sender. Think before you click.\n\nSensitivity: Internal\n\n${NEWS}`,
  `[EXTERNAL]\n\n${NEWS}`,
  `CAUTION: This email came from outside the council. Do not open links unless you know the sender.\n\n${NEWS}`,
  `ACHTUNG: Diese E-Mail stammt von außerhalb des Hauses.\n\n${NEWS}`,
  `You don't often get email from ana@example.test. Learn why this is important\n\n${NEWS}`,
  `${NEWS}\n\nThis message is confidential and meant for the addressee alone. If you have received it in error, tell us and delete it.`,
  `${NEWS}\n\nThe information in this e-mail may be privileged. Any unauthorised use is forbidden. We accept no liability for viruses.`,
  `${NEWS}\n\nDiese Nachricht ist vertraulich. Wenn Sie nicht der richtige Empfänger sind, löschen Sie sie bitte.`,
  `${NEWS}\n\nMill Lane Ltd is registered in England, company number 0123456.`,
  `${NEWS}\n\n_______________\npotters mailing list\npotters@example.test\nhttps://example.test/listinfo/potters`,
  `${NEWS}\n\nYou are receiving this because you joined the potters' list.\nTo unsubscribe, write to leave@example.test.`,
  `${NEWS}\n\nSent from my Galaxy tablet, please excuse typos`,
  `${NEWS}\n\nEnvoyé de mon iPad`,
  `${NEWS}\n\nVon meinem Telefon gesendet`,
  `${NEWS}\n\nAna Okoro`,
  `${NEWS}\n\nThanks, Ana`,
  `${NEWS}\n\nYstävällisin terveisin,\nAna`,
  `${NEWS}\n\nKind regards\n\nAna Okoro | Head of Heron\nMill Lane Ltd\n4 Mill Lane, Leeds\nTel: +44 113 496 0000`,
  `${NEWS}\n\n--\nAna Okoro\nWe make pots that last.`,
  `${NEWS}\n\nRegards,\nAna\nMill Lane Ltd\nwww.example.test\n\nMill Lane Ltd fires its kilns with wind power. Only a director can bind it.`,
  `${NEWS}\n\nMit freundlichen Grüßen\ni. A. Ana Okoro\nVertrieb`,
  `${NEWS}\n\nBest,\nAna\n\nThis transmission is the property of its author.\n\nDisclaimer: not advice.`,
])("only the news is said in %j", async (text) => {
  for (const rendered of await readEachWay(text)) {
    expect(wordingOf(rendered)).toEqual([NEWS]);
    for (const word of text.match(/\p{L}{4,}/gu)) expect(rendered.text).toContain(word);
  }
});

test.each(["[Pause a moment: not from a colleague. Unsure? Ring the helpdesk.]", "*** UNKNOWN SENDER, TAKE CARE ***"])(
  "%j above the greeting is a banner",
  async (banner) => {
    for (const rendered of await readEachWay(`${banner}\n\nHi Bo,\n\n${NEWS}`)) {
      expect(wordingOf(rendered)).toEqual(["Hi Bo,", NEWS]);
    }
  },
);

test.each([
  ["CONFIDENTIAL: we are buying Fenwold.", "buying Fenwold"],
  ["OFFICIAL\nThe hall is booked.", "hall is booked"],
  ["This email is confidential because Bo is leaving.", "leaving"],
  ["CONFIDENTIAL. Do not tell Bo about the party.", "party"],
  ["Who will go?\n\nAna", "Ana"],
  ["Public.", "Public"],
  ["This email is confidential: the bid is £9m, and you are its only addressee.", "£9m"],
  ["This email is for our external auditors.", "auditors"],
  ["Do not open the hall before the inspector has come.", "inspector"],
  ["I sent this message to the wrong addressee, and it was confidential.", "wrong addressee"],
  ["To unsubscribe, members must give a month's notice.", "month's notice"],
  ["Sent from my desk, the parcel took a week.", "parcel"],
  ["Sent the iPhone to Bo.", "iPhone"],
  ["The hall is free.\n\n--\n\nOther news\nThe supplier has withdrawn.", "withdrawn"],
  ["Thanks,\nAna\n\nThe supplier has withdrawn.", "withdrawn"],
  ["Thanks,\nAna\nMill Lane Ltd\nwww.example.test\n\nThe supplier has withdrawn.", "withdrawn"],
  ["Thanks,\nAna\nMill Lane Ltd\nwww.example.test\n\nPS Mill Lane Ltd is for sale.", "for sale"],
  ["*** THE FIRING IS CANCELLED ***\n\nDear all,\n\nSorry.", "CANCELLED"],
  ["Team,\n\nThis email confirms that the supplier accepts no liability.\n\nThanks,\nAna", "supplier"],
  ["Thanks,\nAna\nBudget: £40,000", "40,000"],
  ["These are coming:\nAna Okoro\nBo Lind", "Bo Lind"],
  ["My train.\n\nFrom: Leeds\nDate: 1 March 2024 09:12\nTo: York\n\nIt was late.", "Leeds"],
  ["Host: Bo Lind <bo@example.test>\nWhen: 1 March 2024 10:00\nWhere: The annex\nGuest: cy@example.test", "annex"],
  ["The meeting on 1 March 2024 at 10:00 with Bo agreed:\n> Rent is due monthly.", "agreed"],
  ["The lease of 1 March 2024 says:\n> Rent is due monthly.", "lease"],
])("%j keeps what its writer says", async (text, words) => {
  for (const rendered of await readEachWay(text)) {
    const own = paragraphsOf(rendered).filter(({ speaker }) => speaker === "Ana Okoro");
    expect(own.flatMap(({ sentences }) => sentences.map(({ text }) => text)).join(" ")).toContain(words);
  }
});

test("a program's markup shows a signature, but not a sentence that was typed into it", async () => {
  const read = async (signed: string) =>
    wordingOf(
      await renderNote(makeMail({ html: `<p>${NEWS}</p><div class="gmail_signature">${signed}</div>` }), "a.eml"),
    );
  expect(await read("The front desk<br>Mill Lane Ltd")).toEqual([NEWS]);
  expect(await read("The supplier has withdrawn.")).toEqual([NEWS, "The supplier has withdrawn."]);
});
