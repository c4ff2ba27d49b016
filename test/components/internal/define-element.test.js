import { expect } from 'chai';
import { defineElement } from '../../../components/internal/define-element.js';

it('warns once when another library defined a tag, and not when a copy of this package did', () => {
  const warnings = [];
  const { warn } = console;
  console.warn = (text) => warnings.push(text);
  customElements.define('their-tag', class extends HTMLElement {});
  for (const tag of ['their-tag', 'our-tag', 'our-tag'])
    defineElement(tag, class extends HTMLElement {});
  console.warn = warn;

  expect(warnings).to.have.length(1);
  expect(warnings[0]).to.contain('<their-tag>');
});
