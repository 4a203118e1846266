import { pathToFileURL } from "node:url";
import sharp from "sharp";
import { afterEach, expect, test, vi } from "vitest";
import which from "which";
import { newPictureKeeper } from "@/lib/documents/pictures/keep-pictures";
import { matchPictureFile } from "@/lib/documents/pictures/match-picture-file";
import { explainUnsupported } from "@/lib/sources/formats";
import { EMF, makeHugePicture, makePicture, makeSvg, paint } from "../support/files/picture";
import { makeFolder, removeFolder } from "../support/ibid";
import { readNote, renderNote } from "../support/read-note";

afterEach(() => vi.unstubAllEnvs());

async function keepOne(bytes: Uint8Array, crop?) {
  const { keep, listShown } = newPictureKeeper();
  return (await listShown(keep(bytes, crop)))[0];
}
const coloursOf = async ({ bytes }) =>
  (await sharp(bytes).stats()).channels.slice(0, 3).map(({ mean }) => Math.round(mean));
const asData = (bytes: Buffer) => `data:image/png;base64,${bytes.toString("base64")}`;

test.each([
  ["png", "png"],
  ["jpeg", "jpeg"],
  ["gif", "png"],
  ["webp", "webp"],
  ["avif", "webp"],
  ["tiff", "png"],
])("a %s picture is kept as %s", async (format, extension) => {
  const kept = await keepOne(await paint().toFormat(format).toBuffer());
  expect(kept).toMatchObject({ extension, width: 40, height: 30 });
  expect((await sharp(kept.bytes).metadata()).format).toBe(extension);
});

test("a photograph is turned upright, and loses its place and its camera", async () => {
  const exif = { IFD0: { Make: "Quillcam" }, IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 30/1 3230/100" } };
  const photo = await paint().withExif(exif).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  expect(photo.includes("Quillcam")).toBe(true);
  const kept = await keepOne(photo);
  const { width, height, exif: left } = await sharp(kept.bytes).metadata();
  expect([kept.width, kept.height, width, height, left]).toEqual([30, 40, 30, 40, undefined]);
});

test("a huge picture is scaled down, and an animation keeps its frames", async () => {
  const huge = await keepOne(await paint(4000, 6000).jpeg().toBuffer());
  expect(await sharp(huge.bytes).metadata()).toMatchObject({ width: 2000, height: 3000 });
  const frames = await Promise.all(["red", "blue"].map((colour) => paint(40, 30, colour).png().toBuffer()));
  const moving = await keepOne(
    await sharp(frames, { join: { animated: true } })
      .gif()
      .toBuffer(),
  );
  expect(await sharp(moving.bytes).metadata()).toMatchObject({ pages: 2, width: 40, height: 30 });
});

test("what a document crops away is not kept", async () => {
  const halves = await paint(40, 30, "red").extend({ right: 40, background: "blue" }).png().toBuffer();
  const kept = await keepOne(halves, { left: 0.5, top: -0.1, right: 0, bottom: 0 });
  expect([kept.width, kept.height, await coloursOf(kept)]).toEqual([40, 30, [0, 0, 255]]);
});

test("an SVG becomes pixels: it has no script, and takes in no file", async () => {
  const folder = makeFolder({ "red.png": await paint(200, 100, "red").png().toBuffer() });
  const image = `<image href="${pathToFileURL(`${folder}/red.png`)}" width="200" height="100"/>`;
  const kept = await keepOne(makeSvg(`<script>alert(1)</script><rect width="200" height="100" fill="blue"/>${image}`));
  removeFolder(folder);
  expect(kept).toMatchObject({ extension: "png", width: 200, height: 100 });
  expect(await coloursOf(kept)).toEqual([0, 0, 255]);
});

test("a diagram's labels in HTML are drawn like those in SVG", async () => {
  const label = `<div xmlns="http://www.w3.org/1999/xhtml"><p>Q &amp; A</p></div>`;
  const inHtml = await keepOne(makeSvg(`<foreignObject width="200" height="100">${label}</foreignObject>`));
  const inSvg = await keepOne(
    makeSvg(`<text x="100" y="50" dy="0.35em" text-anchor="middle" fill="#222">Q &amp; A</text>`),
  );
  expect(inHtml.bytes.equals(inSvg.bytes)).toBe(true);
});

test("only the pictures that the text shows are kept, and no more than a file may have", async () => {
  const { keep, listShown } = newPictureKeeper();
  keep(await makePicture(10));
  expect(await listShown(`![](${keep(await makePicture(20))})`)).toMatchObject([{ width: 20 }]);
  const many = Array.from({ length: 1001 }, (_, at) => keep(Buffer.concat([EMF, Buffer.from(`${at}`)])));
  expect((await listShown(many.join(" "))).slice(-2).map(({ fault }) => fault)).toEqual(["format", "large"]);
});

test("pictures spelt out in Markdown are kept and leave the text, except in code", async () => {
  const [first, second] = [asData(await makePicture(10)), asData(await makePicture(20))];
  const drawn = `data:image/svg+xml,${encodeURIComponent(makeSvg("", 30).toString())}`;
  const note = `![Plan](${first} "A")\n\n![][image1] ![Map][m]\n\n![](${drawn})\n\n\`![](data:,x)\`\n\n[image1]: <${second}>\n[M]: map.png`;
  const { text, pictures, pictureLinks } = await renderNote(note);
  expect(pictures.map(({ width }) => width)).toEqual([10, 20, 30]);
  expect(text.match(/data:[^)]*/g)).toEqual(["data:,x"]);
  expect(pictureLinks).toEqual(["map.png"]);
});

test("a picture that cannot be shown is named on its source, which is partly read if it was too large", async () => {
  const pictures = [await makeHugePicture(20_000), EMF, (await makePicture()).subarray(0, 200)];
  const rendered = await renderNote(
    ["Heron runs in Oslo.", ...pictures.map((one) => `![](${asData(one)})`)].join("\n\n"),
  );
  expect(rendered.unread).toEqual([expect.stringMatching(/^1 picture is not shown.*too large: 20,000 by 20,000/)]);
  expect(rendered.warnings).toEqual([expect.stringContaining("EMF"), expect.stringContaining("damaged")]);
});

test.each([
  ["has too many pixels", () => makeHugePicture(20_000), /too large: 20,000 by 20,000 pixels.*Scale it down/],
  ["has too many bytes", () => Buffer.alloc(31 * 1024 * 1024), /too large.*30 MB/],
  ["is cut short", async () => (await makePicture()).subarray(0, 200), /damaged/],
  ["is a phone's HEIC", () => Buffer.from("\0\0\0\x18ftypheic\0\0\0\0"), /HEIC.*Save it as .png or .jpg/],
])("a picture file that %s is refused", async (_, make, reason) => {
  expect(await renderNote(await make(), "a.png")).toEqual({ refusal: "failed", reason: expect.stringMatching(reason) });
});

test("with nothing to read it, a picture file is shown, is named as unread, and states nothing", async () => {
  vi.stubEnv("PATH", "");
  expect(await readNote(await makePicture(), "shots/Login.png")).toMatchObject({
    text: expect.stringMatching(/^!\[Login\]\(picture:\w{64}\)$/),
    warnings: [expect.stringMatching(/not read.*tesseract/)],
    unread: [],
    claims: [],
  });
});

test.skipIf(!which.sync("tesseract", { nothrow: true }))(
  "OCR reads a notice, and makes no facts of a logo or of noise",
  async () => {
    const lettered = (words: string) =>
      makeSvg(`<text x="20" y="60" font-size="28" font-family="sans-serif">${words}</text>`, 600);
    const notice = await readNote(lettered("The office closes on 3 May."), "notice.svg");
    expect(notice.claims.map(({ text }) => text)).toContain("The office closes on 3 May.");
    expect(notice.warnings).toEqual([expect.stringContaining("OCR")]);
    expect(await readNote(lettered("Heron"), "logo.svg")).toMatchObject({
      text: expect.stringContaining("Heron"),
      claims: [],
    });
    const leaves = `<filter id="f"><feTurbulence baseFrequency="0.06"/></filter><rect width="400" height="300" filter="url(#f)"/>`;
    expect((await readNote(makeSvg(leaves, 400, 300), "hedge.svg")).claims).toEqual([]);
  },
);

const placed = (name: string, more = {}) => ({
  ...{ name, parentId: null, addedById: "ana", createdAt: new Date(0), isBesideText: false },
  ...more,
});

test.each([
  ["a/note.md", "img/x.png", ["img/x.png", "a/img/x.png"], "a/img/x.png"],
  ["a/b/note.md", "../x.png", ["x.png", "a/x.png", "a/b/x.png"], "a/x.png"],
  ["a/note.md", "./My%20Plan.PNG?width=300#top", ["a/my plan.png"], "a/my plan.png"],
  ["a/note.md", "<my plan \\(2\\).png>", ["a/my plan (2).png"], "a/my plan (2).png"],
  ["a/note.md", "100%.png", ["a/100%.png"], "a/100%.png"],
  ["a/note.md", "Cafe%CC%81.png", ["a/CAFÉ.png"], "a/CAFÉ.png"],
  ["a/note.md", "img%5Cx.png", ["a/img/x.png"], "a/img/x.png"],
  ["a/Plan 1f.md", "Plan%25201f/Untitled.png", ["a/Plan 1f/Untitled.png"], "a/Plan 1f/Untitled.png"],
  ["site/docs/note.md", "/img/x.png", ["site/img/x.png"], "site/img/x.png"],
  ["site/docs/note.md", "/img/x.png", ["site/static/img/x.png"], "site/static/img/x.png"],
  ["vault/a/note.md", "[[x.png|300]]", ["other/x.png", "vault/files/x.png"], "vault/files/x.png"],
  ["vault/a/note.md", "[[b/x.png]]", ["vault/a/x.png", "vault/c/b/x.png"], "vault/c/b/x.png"],
  ["vault/a/note.md", "x.png", ["vault/files/x.png"], "vault/files/x.png"],
  ["note.md", "img/x.png", ["x.png"], "x.png"],
  ["a/note.md", "x.png", ["b/x.png", "c/x.png"], undefined],
  ["a/note.md", "img/x.png", ["b/img/x.png"], undefined],
  ["a/note.md", "../../x.png", ["x.png"], undefined],
])("in %s, %s among %j means %s", (note, address, files, meant) => {
  const candidates = files.map((name) => placed(name));
  expect(matchPictureFile(placed(note), address, candidates)?.name).toBe(meant);
});

test("a picture of another archive, or one that lies beside another note, is not borrowed", () => {
  expect(matchPictureFile(placed("a.md"), "x.png", [placed("x.png", { parentId: "zip" })])).toBeNull();
  expect(matchPictureFile(placed("a/a.md"), "x.png", [placed("b/x.png", { isBesideText: true })])).toBeNull();
});

test.each([
  ["Mail/Inbox", ".mbox"],
  ["IMG_1.HEIC", ".jpg"],
  ["plan.doc", ".docx"],
  ["plan.gdoc", ".docx"],
  ["plan.fods", ".ods"],
  ["mail.pst", ".mbox"],
  ["notes.tar.gz", ".zip"],
  ["call.m4a", ".vtt"],
  ["data.xyz", ".pdf"],
  ["LICENCE", ".txt"],
])("%s is to be saved as %s", (name, type) => {
  expect(explainUnsupported(name)).toMatch(new RegExp(`not supported\\. .* \\${type}\\b.*add it again\\.$`));
});
