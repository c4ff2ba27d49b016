import { expect } from 'chai';
import {
  queryAll,
  removeElements,
  renderMarkdown,
  streamMarkdown,
  getTexts,
} from '../../helpers/markdown-harness.js';

afterEach(removeElements);

describe('asterisks', () => {
  it('shows operators and wildcards as written', async () => {
    for (const source of [
      '20*30 = 600 and 10*5 = 50',
      '2*3*4',
      'width*height*depth, π*r*r',
      '(a+b)*(c+d)*2 and 3*-1*.5',
      'x**2 + y**2 = 2**10',
      '面積は20*30で、10*5です',
      'COUNT(*), SUM(*), *.shp,*.dbf, 5.0.*, 6.0.*',
      '2*3 rooms in a 5* hotel',
      '$5*2 + $3*4',
      '__init__.py',
    ])
      expect((await renderMarkdown(source)).plainText).to.equal(source);
  });

  it('keeps emphasis next to and around operators', async () => {
    const element = await renderMarkdown(
      '*area w*h* and **2*3** is *big*, the *n*th (*a*), **3**km, 合計は**20**km, ***b***, `2*3`',
    );
    expect(getTexts(element, 'em')).to.eql(['area w*h', 'big', 'n', 'a', 'b']);
    expect(getTexts(element, 'strong')).to.eql(['2*3', '3', '20', 'b']);
    expect(getTexts(element, 'code')).to.eql(['2*3']);
  });
});

describe('formulas', () => {
  const getTex = (element) =>
    queryAll(element, '.formula:has(math)').map(({ dataset }) => dataset.tex);

  it('typesets each kind of delimiter', async () => {
    const element = await renderMarkdown(
      String.raw`$\bar{x}_{1} + \bar{y}_{2}$, **\(A = \pi r^2\)**, \[ a*b*c \], $$x_1$$, 面積$S$は $ y_2 $, $n$th`,
    );
    expect(getTex(element)).to.eql([
      String.raw`\bar{x}_{1} + \bar{y}_{2}`,
      ...[String.raw`A = \pi r^2`, 'a*b*c', 'x_1', 'S', 'y_2', 'n'],
    ]);
    expect(queryAll(element, 'math[display=block]')).to.have.length(2);
    expect(queryAll(element, 'strong msup')[0]).to.be.instanceOf(MathMLElement);
  });

  it('reads no Markdown inside a display formula, in any container', async () => {
    for (const [opener, closer] of [
      ['$$', '$$'],
      ['\\[', '\\]'],
      ['\\begin{align}', '\\end{align}'],
    ]) {
      const lines = ['Sum:', opener, 'a', '=', 'b', '- c', '', '+ d', closer, 'Done'];
      for (const [first, rest] of [
        ['', ''],
        ['> ', '> '],
        ['1. ', '   '],
      ]) {
        const element = await renderMarkdown(first + lines.join(`\n${rest}`));
        expect(getTexts(element, 'math'), opener + first).to.eql(['a=b−c+d']);
        expect(queryAll(element, 'h1, ul')).to.eql([]);
        expect(element.plainText).to.match(/^Sum:\n[^]*\nDone$/);
      }
    }
  });

  it('does not split a formula at any offset in a long answer', async () => {
    const element = await streamMarkdown('Next:\n$$\na\n- b\n\n- c\n=\nd\n$$\n\n'.repeat(90), [37]);
    expect(getTexts(element, 'math')).to.eql(Array(90).fill('a−b−c=d'));
  });

  it('shows prices and identifiers as written', async () => {
    for (const source of [
      '$5 and $10',
      '$5-$10, US$5 or 10$, $1,200/$1,500',
      '$5 or 10$',
      '$ 5 and $ 10',
      'Cafe A ($$), Cafe B ($$), from $$ to $$$',
      '$$ is moderate\n$$$ is expensive',
      '$HOME/$USER, ${a}${b}, df$x + df$y, $filter=a&$top=5',
      '价格$5，另一个$10',
    ]) {
      const element = await renderMarkdown(source);
      expect(element.plainText).to.equal(source);
      expect(queryAll(element, '.formula'), source).to.eql([]);
    }
  });

  it('does not parse formulas in code, URLs or escaped brackets', async () => {
    const element = await renderMarkdown(
      '`$x$` \\[1\\] \\$y\\$ [a](https://example.org/$b$) costs $5, so $z$',
    );
    expect(element.plainText).to.equal('$x$ [1] $y$ a costs $5, so z');
    expect(queryAll(element, 'a')[0].href).to.equal('https://example.org/$b$');
  });

  it('preserves the text around a percent sign, a pipe in a cell, or invalid TeX', async () => {
    const element = await renderMarkdown(
      '| a | b |\n|-|-|\n| $P(A|B)$ | $p = 5% + x$ |\n| 1 | 2 | 3 |\n\n$\\unknown{x}_1$',
    );
    expect(getTexts(element, 'td')).to.eql(['P(A|B)', 'p=5%+x', '1', '2 | 3']);
    expect(getTexts(element, 'p')).to.eql(['$\\unknown{x}_1$']);
  });

  it('creates no link, image or id, and stops a recursive macro', async () => {
    const element = await renderMarkdown(
      String.raw`$\href{https://example.org}{x}$ $\includegraphics{/p.png}$ $\ref{a}$ $$x\label{send}$$ $\def\a{\a\a}\a$ $\text{<img src=x>}$`,
    );
    expect(queryAll(element, 'a, img, [href], [id]')).to.eql([]);
  });

  it('keeps the classes and styles that align and frame equations', async () => {
    const element = await renderMarkdown('\\begin{align} a &= \\boxed{b} \\end{align}');
    expect(queryAll(element, 'mrow').some(({ style }) => style.borderStyle === 'solid')).to.be.true;
    expect(getComputedStyle(queryAll(element, 'mtd.tml-right')[0]).textAlign).to.contain('right');
  });

  it('scrolls a wide formula inside the message', async () => {
    const sum = `${'x + '.repeat(60)}y`;
    const element = await renderMarkdown(`$$${sum}$$\n\nSo $${sum}$.`);
    element.style.width = '300px';
    expect(getTex(element)).to.have.length(2);
    expect(element.scrollWidth).to.equal(300);
  });
});
