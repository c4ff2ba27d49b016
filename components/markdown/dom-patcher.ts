import type { Attributes, ElementView, View } from './view.js';

interface RenderedNode {
  view: View;
  node: Node;
  children: RenderedNode[];
}

const svgTags = new Set(['svg', 'path']);

/**
 * Reconciles the children of `root` with a list of views. It reuses nodes, which preserves selection,
 * focus and scroll positions, and it never parses HTML.
 */
export class DomPatcher {
  private readonly renderedNodes: RenderedNode[] = [];
  private isStale?: (view: ElementView) => boolean;

  constructor(
    private readonly root: Node,
    private readonly parse: (view: ElementView) => View[],
  ) {}

  /** Updates the DOM to match `views`. `isStale` selects views to parse again although `source` is unchanged. */
  patch(views: View[], isStale?: (view: ElementView) => boolean): void {
    this.isStale = isStale;
    this.patchChildren(this.root, this.renderedNodes, views);
  }

  private patchChildren(parent: Node, rendered: RenderedNode[], views: View[]): void {
    for (const { node } of rendered.splice(views.length)) parent.removeChild(node);
    views.forEach((view, index) => {
      const previous = rendered[index];
      if (previous && this.updateNode(previous, view)) return;
      const created = this.createNode(view);
      rendered[index] = created;
      if (previous) parent.replaceChild(created.node, previous.node);
      else parent.appendChild(created.node);
    });
  }

  private createNode(view: View): RenderedNode {
    if (typeof view === 'string') return { view, node: new Text(view), children: [] };
    const namespace = svgTags.has(view.tag) ? 'http://www.w3.org/2000/svg' : view.namespace;
    const node = namespace
      ? document.createElementNS(namespace, view.tag)
      : document.createElement(view.tag);
    setAttributes(node, view.attributes);
    const children: RenderedNode[] = [];
    this.patchChildren(node, children, this.getChildViews(view));
    return { view, node, children };
  }

  /** Updates the node in place. Returns false if its type, tag or namespace differs from that of `view`. */
  private updateNode(rendered: RenderedNode, view: View): boolean {
    const previous = rendered.view;
    if (previous === view && (!this.isStale || typeof view === 'string')) return true;
    if (typeof previous === 'string' || typeof view === 'string') {
      if (typeof previous !== 'string' || typeof view !== 'string') return false;
      replaceTextSuffix(rendered.node as Text, previous, view);
    } else {
      if (previous.tag !== view.tag || previous.namespace !== view.namespace) return false;
      const node = rendered.node as Element;
      if (!areAttributesEqual(previous.attributes, view.attributes)) {
        for (const name of node.getAttributeNames()) node.removeAttribute(name);
        setAttributes(node, view.attributes);
      }
      if (!hasSameSource(previous, view) || this.isStale?.(view))
        this.patchChildren(node, rendered.children, this.getChildViews(view));
    }
    rendered.view = view;
    return true;
  }

  private getChildViews(view: ElementView): View[] {
    return view.source ? this.parse(view) : (view.children ?? []);
  }
}

const hasSameSource = (a: ElementView, b: ElementView) =>
  !!a.source &&
  a.source === b.source &&
  a.syntax === b.syntax &&
  a.language === b.language &&
  a.isOpen === b.isOpen;

function areAttributesEqual(a: Attributes = {}, b: Attributes = {}): boolean {
  for (const name in a) if (a[name] !== b[name]) return false;
  for (const name in b) if (a[name] !== b[name]) return false;
  return true;
}

function setAttributes(node: Element, attributes?: Attributes): void {
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value !== 'string') continue;
    // A strict CSP blocks the `style` attribute, but not the CSSOM.
    if (name === 'style') (node as HTMLElement).style.cssText = value;
    else node.setAttribute(name, value);
  }
}

/** Replaces only the changed suffix, because setting `data` would collapse a selection in the prefix. */
function replaceTextSuffix(node: Text, previous: string, text: string): void {
  let prefixLength = text.startsWith(previous) ? previous.length : 0;
  while (prefixLength < previous.length && previous[prefixLength] === text[prefixLength])
    prefixLength++;
  node.replaceData(prefixLength, previous.length - prefixLength, text.slice(prefixLength));
}
