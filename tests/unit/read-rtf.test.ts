import { expect, test } from "vitest";
import { makePicture } from "../support/files/picture";
import { paragraphsOf, wordingOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

const { raw } = String;
const HEAD = raw`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset128 B;}{\f2\fcharset2 Wingdings;}}
{\stylesheet{\s1 heading 1;}{\s2\strike Dropped;}{\*\cs3\strike Old;}{\*\cs4\sbasedon3 Older;}}`;

const render = (body: string | Buffer) =>
  renderNote(Buffer.concat([Buffer.from(HEAD), Buffer.from(body), Buffer.from("}")]), "a.rtf");
const textOf = async (body: string | Buffer) => (await render(body)).text;

test("RTF keeps its code pages, lists and tables, and says when it is cut short", async () => {
  const body = raw`{\info{\author Bo Lind}}{\header Page}{\*\generator x;}\pard\outlinelevel0 Costs\par
\pard\f0 Caf\'e9 {\deleted never }costs 5 \u8364? {\f1\'97\'5c\'8e\'5a}\par
{\listtext 1.\tab}Pack\par\pard\intbl Task\cell Owner\cell\row Migrate\cell Bo\cell\row\pard Done.`;
  expect(await render(body)).toMatchObject({
    text: "## Costs\n\nCafé costs 5 € 予算\n\n1. Pack\n\n| Task | Owner |\n| --- | --- |\n| Migrate | Bo |\n\nDone.",
    author: "Bo Lind",
  });
  expect((await renderNote(HEAD + body, "a.rtf")).unread).toEqual([expect.stringContaining("cut short")]);
});

test.each([
  ["a strike that ends with its group", raw`{\strike 70} 80`, "~~70~~ 80"],
  ["a double strike that is switched off", raw`\striked1 70\striked0  80`, "~~70~~ 80"],
  ["formatting that is reset", raw`\strike 70\super\v\plain  80`, "~~70~~ 80"],
  ["an inherited character style", raw`{\cs4 70} 80`, "~~70~~ 80"],
  ["a paragraph style", raw`\s2 70\par\pard 80`, "~~70~~\n\n80"],
  ["raised and lowered text", raw`10\super 3\nosupersub  of H{\sub 2}O`, "10³ of H₂O"],
  ["text moved off the line", raw`10\up6 3\up0  of H{\dn 2}O`, "10³ of H₂O"],
  ["text in two encodings", raw`{\upr{??}{\*\ud{\uc0\u1071\u1085}}}`, "Ян"],
  ["a deleted paragraph mark", raw`Bo {\deleted leaves\par}stays`, "Bo stays"],
  [
    "a link",
    raw`{\field{\*\fldinst{HYPERLINK "https://example.test/a"}}{\fldrslt here}}`,
    "[here](https://example.test/a)",
  ],
  [
    "a form's ticked box",
    raw`Paid {\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}}`,
    "Paid ☑",
  ],
  [
    "a form's cleared box",
    raw`Paid {\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres0\ffdefres1}}}{\fldrslt}}`,
    "Paid ☐",
  ],
  [
    "a form's list",
    raw`{\field{\*\fldinst FORMDROPDOWN{\*\formfield{\fftype2\ffres1{\*\ffl Red}{\*\ffl Blue}}}}{\fldrslt}}`,
    "Blue",
  ],
  ["symbols", raw`Paid {\f2\'fc} {\field{\*\fldinst SYMBOL 253 \\f "Wingdings"}{\fldrslt}}`, "Paid ✓ ☒"],
  ["a list's own text", raw`{\listtext (c)\tab}Pack\par{\listtext\f2\'a8\tab}Ship\par`, "- (c) Pack\n- [ ] Ship"],
  ["a numbered heading", raw`{\listtext 2.1\tab}\s1 Rent\par`, "## 2.1 Rent"],
  [
    "a list that is only defined",
    raw`{\*\listtable{\list{\listlevel\levelnfc0\levelstartat4{\leveltext\'02\'00.;}}\listid7}}
{\*\listoverridetable{\listoverride\listid7\ls1}}\ls1 Pack\par\pard Aside\par\ls1 Ship\par`,
    "4. Pack\n\nAside\n\n5. Ship",
  ],
  ["a footnote", raw`\'a390{\super\chftn{\footnote\pard\plain\chftn Net.}} each`, "£90¹ each\n\n**Notes**\n\n1. Net."],
  ["a text box", raw`{\shp{\*\shpinst{\shptxt Boxed.\par}}{\shprslt Boxed.}}Body.`, "Body.\n\nBoxed."],
])("RTF with %s", async (_what, body, text) => {
  expect(await textOf(body)).toBe(text);
});

test("RTF's hidden text and shapes are left out and named", async () => {
  const shape = raw`{\shp{\*\shpinst{\sp{\sn fHidden}{\sv 1}}{\shptxt Secret}}}`;
  expect(await render(raw`Open.{\v Secret {\b words}{\footnote Secret}}${shape}`)).toMatchObject({
    text: "Open.",
    unread: ["1 hidden passage was left out.", "1 hidden shape was left out."],
  });
});

test.each([
  ["by their width", raw`\cellx3000 Room\cell Rent\cell`],
  ["by a mark", raw`\clmgf\cellx2000\clmrg\cellx3000 Room\cell Rent\cell\cell`],
])("RTF's cells that are merged %s label each value", async (_how, top) => {
  const rest = raw`\cellx1000\cellx2000\cellx3000`;
  const body = raw`\intbl\trowd\trhdr\clvmgf\cellx1000${top}\row
\trowd\trhdr\clvmrg${rest}\cell Day\cell Night\cell\row Loft\cell 40\cell 55\cell\trowd${rest}\row`;
  expect(paragraphsOf(await render(body)).map(({ cells }) => Object.fromEntries(cells))).toEqual([
    { Room: "Loft", "Rent Day": "40", "Rent Night": "55" },
  ]);
});

test("an RTF table inside a frame keeps its columns", async () => {
  const end = raw`{\*\nesttableprops\trowd\cellx1000\cellx2000\nestrow}{\nonesttables\par}`;
  const inner = raw`\itap2 Room\nestcell Rent\nestcell${end} Loft\nestcell 40\nestcell${end}`;
  expect(wordingOf(await render(raw`\intbl${inner}\itap1 Framed.\cell\row`))).toEqual([
    "Room: Loft; Rent: 40",
    "Framed.",
  ]);
});

test("an RTF picture is kept once, whether in digits or in bytes", async () => {
  const png = await makePicture();
  const digits = raw`{\pict\pngblip ${png.toString("hex").replace(/.{63}/g, "$&\n")}}`;
  const text = await textOf(raw`See {\*\shppict${digits}}{\nonshppict${digits}}`);
  expect(text).toMatch(/^See !\[\]\(picture:\w+\)$/);
  expect(
    await textOf(Buffer.concat([Buffer.from(raw`See {\pict\pngblip\bin${png.length} `), png, Buffer.from("}")])),
  ).toBe(text);
});

test("what is cropped off an RTF picture is not kept", async () => {
  const digits = (await makePicture(40)).toString("hex");
  const { pictures } = await render(raw`See {\pict\pngblip\picwgoal800\piccropl200\piccropr200 ${digits}}`);
  expect(pictures).toMatchObject([{ width: 20 }]);
});
