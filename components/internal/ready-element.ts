import { LitElement } from 'lit';

/** A base class that implements Esri's `componentOnReady()`. */
export class ReadyElement extends LitElement {
  /** Resolves after the element has rendered. */
  async componentOnReady(): Promise<this> {
    await this.updateComplete;
    return this;
  }
}
