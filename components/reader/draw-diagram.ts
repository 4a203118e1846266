import mermaid from "mermaid";

export type Drawing = { readonly src: string; readonly width: number; readonly height: number };

mermaid.initialize({ securityLevel: "strict", suppressErrorRendering: true, theme: "neutral" });

/** As a picture and not as part of the page, a diagram can run no script, fetch nothing and style nothing else. */
export async function drawDiagram(code: string): Promise<Drawing> {
  const { svg, width, height } = await mermaid.render("diagram", code);
  return { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, width: Math.ceil(width), height: Math.ceil(height) };
}
