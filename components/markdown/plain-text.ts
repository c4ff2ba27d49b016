const blockTags = new Set(
  'P H1 H2 H3 H4 H5 H6 DIV LI TR PRE BR HR SUMMARY CAPTION DT DD'.split(' '),
);

/** Returns the text of `root`, with one line per block and a tab between cells. Toolbars are omitted. */
export function extractPlainText(root: Node): string {
  const fragments: string[] = [];
  const visitChildren = (parent: Node) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      const name = node.nodeName;
      const tex = (node as Partial<HTMLElement>).dataset?.tex;
      if (name === '#text') fragments.push(node.nodeValue!);
      else if (tex !== undefined) fragments.push(tex);
      else if (name === 'PRE') fragments.push(node.textContent!);
      else if (name === 'IMG') fragments.push((node as HTMLImageElement).alt);
      else if (name === 'INPUT') fragments.push((node as HTMLInputElement).checked ? '☑ ' : '☐ ');
      else if (name === 'DIV' && (node as Element).className === 'tools') continue;
      else if (name === 'THEAD' && parent.previousSibling?.nodeName === 'TABLE') continue;
      else if (name !== 'STYLE') visitChildren(node);
      if ((name === 'TD' || name === 'TH') && node.nextSibling) fragments.push('\t');
      if (blockTags.has(name) && !fragments.at(-1)?.endsWith('\n')) fragments.push('\n');
    }
  };
  visitChildren(root);
  return fragments.join('').trim();
}
