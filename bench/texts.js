// Every part contains numbered words, `w12x`, by which a run checks that nothing was left out.

const words = 'the river path turns north past old mills and a quiet harbour with many boats'.split(
  ' ',
);
const createPhrase = (seed, count) =>
  Array.from({ length: count }, (_, i) => words[(seed * 7 + i * i * 3 + i) % words.length]).join(
    ' ',
  );

function fill(chars, part, start = '', end = '') {
  let [text, count] = [start, 0];
  const word = () => `w${count++}x`;
  for (let index = 0; text.length < chars; index++) text += part(word, index);
  return text + end;
}

const createRow = (word, i) =>
  `| ${word()} | ${createPhrase(i, 3)} | ${(i * 37) % 1000} | **${createPhrase(i + 1, 2)}** |\n`;
const header = '| Id | Name | Area | Note |\n|---|---|--:|---|\n';
const createItem = (word, i) => `- ${word()} ${createPhrase(i, 6)} *${createPhrase(i, 2)}*\n`;
const createCodeLine = (word, i) =>
  `const ${word()} = await layer.query({ where: "${createPhrase(i, 2)}", top: ${i} });\n`;
const createSentence = (word, i) =>
  `Then ${word()} ${createPhrase(i, 9)} **${createPhrase(i, 2)}** and \`${createPhrase(i, 1)}\`. `;
const repeatPart = (count, part, word, i) =>
  Array.from({ length: count }, (_, n) => part(word, i + n)).join('');

const sections = [
  (word, i) => `## ${word()} ${createPhrase(i, 3)}\n\n`,
  (word, i) =>
    `${repeatPart(3, createSentence, word, i)}[${createPhrase(i, 2)}](https://example.com/${i}).\n\n`,
  (word, i) => `${repeatPart(4, createItem, word, i)}\n`,
  (word, i) => `${header}${repeatPart(3, createRow, word, i)}\n`,
  (word, i) => `\`\`\`js\n${repeatPart(3, createCodeLine, word, i)}\`\`\`\n\n`,
];

/** Markdown of each kind, by its length in characters. */
export const texts = {
  answer: (chars) => fill(chars, (word, i) => sections[i % sections.length](word, i)),
  table: (chars) => fill(chars, createRow, header),
  list: (chars) => fill(chars, createItem),
  paragraph: (chars) => fill(chars, createSentence),
  'code block': (chars) => fill(chars, createCodeLine, '```js\n', '```\n'),
  quote: (chars) => fill(chars, (word, i) => `> ${repeatPart(3, createSentence, word, i)}\n>\n`),
  'nested list': (chars) => fill(chars, (word, i) => `  ${createItem(word, i)}`, '- Parks\n'),
  'nested code': (chars) =>
    fill(chars, (word, i) => `   ${createCodeLine(word, i)}`, '1. Run:\n\n   ```js\n', '   ```\n'),
};

const topics = 'parks roads rivers parcels schools trails bridges wells'.split(' ');

/** A skill file of about 2 KB. */
export const createSkillText = (index) => `---
name: skill-${index}
description: Reports on ${topics[index % 8]} in district ${index}. Use when asked for ${createPhrase(index, 6)}.
trigger: ${topics[index % 8]} report ${index}, district ${index}
allowed-tools: queryFeatures getStatistics
---
${fill(1800, (word, i) => createItem(word, i + index))}`;

/** Questions and answers of 300 to 600 characters. Each ends in its number, `m12x`. */
export const conversation = (count) =>
  Array.from({ length: count }, (_, index) => {
    const chars = 300 + ((index * 97) % 230);
    const isAnswer = index % 2 === 1;
    const text = fill(
      chars,
      isAnswer ? createSentence : (_, i) => `${createPhrase(index + i, 8)}. `,
    );
    return { id: `${index}`, role: isAnswer ? 'assistant' : 'user', content: `${text}m${index}x` };
  });
