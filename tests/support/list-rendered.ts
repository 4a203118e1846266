/** The paragraphs of a rendered file, as the compilers get them. */
export function paragraphsOf(rendered) {
  if (rendered.refusal) throw new Error(rendered.reason);
  return rendered.nodes.flatMap((node) => node.content ?? []);
}

export function sentencesOf(rendered) {
  return paragraphsOf(rendered).flatMap(({ sentences }) => sentences);
}

export function wordingOf(rendered): string[] {
  return sentencesOf(rendered).map(({ text }) => text);
}
