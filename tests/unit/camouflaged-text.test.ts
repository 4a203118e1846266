// Words in the colour of their background are hidden, but only where that background is certain.
import { expect, test } from "vitest";
import * as word from "../support/files/docx";
import * as odf from "../support/files/odf";
import * as slides from "../support/files/pptx";
import { renderNote } from "../support/read-note";

const CODE = "Code 4417";
const WHITE = word.set("color", "FFFFFF");
const shading = (fill: string) => `<w:shd w:val="clear" w:fill="${fill}"/>`;
const words = (look: string, layout = "") => word.paragraph(word.run(CODE, look), layout);
const docx = (body: string, parts = {}) => word.makeWordFile(word.paragraph("The shed is open.") + body, parts);

const rtf = (body: string) =>
  `{\\rtf1{\\colortbl;\\red255\\green255\\blue255;\\red0\\green0\\blue0;}The shed is open.\\par ${body}\\par}`;

const ODF_STYLES = [
  odf.style("text", "white", odf.look('fo:color="#ffffff"')),
  odf.style("text", "inked", odf.look('fo:color="#000000" fo:background-color="#000000"')),
  odf.style("text", "automatic", odf.look('fo:color="#ffffff" style:use-window-font-color="true"')),
  odf.style("paragraph", "band", '<style:paragraph-properties fo:background-color="#003366"/>'),
].join("");
const DARK_PAGE =
  '<style:page-layout><style:page-layout-properties fo:background-color="#003366"/></style:page-layout>';
const whiteLine = odf.p(odf.span("white", CODE));
const odt = (body: string, more = "") =>
  odf.makeOdf("text", odf.p("The shed is open.") + body, { styles: ODF_STYLES + more });

const fill = (colour: string) => `<a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>`;
function pptx(look: string, { paper = "FFFFFF", beside = "", layout = "" } = {}) {
  const background = '<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>';
  const styles = '<a:bgFillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:bgFillStyleLst>';
  const colours = `<a:clrScheme><a:lt1><a:srgbClr val="${paper}"/></a:lt1></a:clrScheme>`;
  const files = {
    "ppt/slideMasters/one.xml": `<p:sldMaster><p:cSld>${background}</p:cSld><p:clrMap bg1="lt1"/></p:sldMaster>`,
    "ppt/slideMasters/_rels/one.xml.rels":
      '<Relationships><Relationship Id="t" Target="../theme/one.xml"/></Relationships>',
    "ppt/theme/one.xml": `<a:theme><a:themeElements>${colours}<a:fmtScheme>${styles}</a:fmtScheme></a:themeElements></a:theme>`,
  };
  const text = slides.shape(slides.line("The shed is open.") + slides.line(slides.run(CODE, "", look)));
  return slides.makeDeck([beside + text], { layout, files });
}
const panel = slides.shape(" ", { at: fill("003366") });

test.each([
  ["docx", "white on the page", docx(words(WHITE))],
  [
    "docx",
    "white by a style",
    docx(words(word.set("rStyle", "W")), { styles: word.style("character", "W", `<w:rPr>${WHITE}</w:rPr>`) }),
  ],
  ["docx", "blacked out", docx(words(word.set("color", "000000") + word.set("highlight", "black")))],
  ["docx", "in its cell's colour", docx(word.table([word.row([word.cell(words(WHITE), shading("ffffff"))])]))],
  ["rtf", "white on the page", rtf(`{\\cf1 ${CODE}}`)],
  ["rtf", "blacked out", rtf(`{\\cf2\\highlight2 ${CODE}}`)],
  ["odt", "white on the page", odt(whiteLine)],
  ["odt", "blacked out", odt(odf.p(odf.span("inked", CODE)))],
  ["pptx", "white on a bare slide", pptx(fill("FFFFFF"))],
  [
    "pptx",
    "in the theme's background colour",
    pptx('<a:solidFill><a:schemeClr val="bg1"/></a:solidFill>', { paper: "102030" }),
  ],
])("%s: text that is %s is left out and named", async (format, _how, file) => {
  const note = await renderNote(file, `note.${format}`);
  expect(note).toMatchObject({ text: "The shed is open.", unread: ["1 hidden passage was left out."] });
});

test.each([
  ["docx", "on a shaded paragraph", docx(words(WHITE, shading("003366")))],
  ["docx", "on a highlight", docx(words(WHITE + word.set("highlight", "darkBlue")))],
  ["docx", "with an outline", docx(words(`${WHITE}<w:outline/>`))],
  ["docx", "in a table, which its style may fill", docx(word.table([word.row([word.cell(words(WHITE))])]))],
  ["docx", "near a shape", docx(words(WHITE) + word.paragraph(word.run("<w:drawing><wp:anchor/></w:drawing>")))],
  [
    "docx",
    "over a header's shape",
    docx(words(WHITE), { related: { h: { name: "header1.xml", content: "<w:hdr><w:pict/></w:hdr>" } } }),
  ],
  ["rtf", "on a shaded paragraph", rtf(`\\cbpat2\\cf1 ${CODE}`)],
  ["rtf", "in a table", rtf(`\\trowd\\clcbpat2\\cellx900\\intbl\\cf1 ${CODE}\\cell\\row\\pard`)],
  ["rtf", "near a shape", rtf(`{\\shp{\\*\\shpinst}}\\cf1 ${CODE}`)],
  ["odt", "on a shaded paragraph", odt(odf.p(odf.span("white", CODE), "band"))],
  ["odt", "that the automatic colour overrides", odt(odf.p(odf.span("automatic", CODE)))],
  ["odt", "on a dark page", odt(whiteLine, DARK_PAGE)],
  ["odt", "in a table", odt(odf.table([odf.row([odf.cell(whiteLine)])]))],
  ["odt", "near a shape", odt(`<draw:rect/>${whiteLine}`)],
  ["pptx", "on a dark slide", pptx(fill("FFFFFF"), { paper: "102030" })],
  ["pptx", "near a filled shape", pptx(fill("FFFFFF"), { beside: panel })],
  ["pptx", "over its layout's picture", pptx(fill("FFFFFF"), { layout: slides.picture("p") })],
])("%s: white text %s is read", async (format, _where, file) => {
  expect(await renderNote(file, `note.${format}`)).toMatchObject({ text: expect.stringContaining(CODE), unread: [] });
});
