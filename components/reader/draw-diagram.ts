import mermaid from "mermaid";

export type Drawing = { readonly src: string; readonly width: number; readonly height: number };

mermaid.initialize({
  startOnLoad: false,
  securityLevel: "strict",
  suppressErrorRendering: true,
  theme: "neutral",
  // A picture can use only the fonts that the machine has.
  fontFamily: "Arial, Helvetica, sans-serif",
  htmlLabels: false,
  // A diagram may carry settings of its own, but not these.
  secure: ["secure", "securityLevel", "startOnLoad", "maxTextSize", "maxEdges", "suppressErrorRendering", "htmlLabels"],
});

let count = 0;

/** As a picture and not as part of the page, a diagram can run no script, fetch nothing and style nothing else. */
export async function drawDiagram(code: string): Promise<Drawing> {
  const { svg } = await mermaid.render(`diagram-${++count}`, code);
  // Mermaid writes HTML, and a picture must be XML.
  const root = new DOMParser().parseFromString(svg, "text/html").querySelector("svg");
  if (!root) throw new Error("Nothing was drawn.");
  const { width, height } = root.viewBox.baseVal;
  root.setAttribute("width", `${width}`);
  root.setAttribute("height", `${height}`);
  const src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(root))}`;
  return { src, width: Math.round(width), height: Math.round(height) };
}
