// Run by limits.test.js in a process with a small heap. Prints the error for each oversized input.
import { Assistant, parseSkill } from 'assistant-shell';
import { createMapAgent } from './map-app.js';

const formatEvent = (delta) => `data: ${JSON.stringify({ choices: [{ delta }] })}\n\n`;
const filler = 'x'.repeat(16_000);

async function getEndlessStreamError(createChunk, contentType = 'text/event-stream', status = 200) {
  let count = 0;
  const body = new ReadableStream({
    pull: (stream) => stream.enqueue(new TextEncoder().encode(createChunk(count++))),
  });
  const fetch = async () =>
    new Response(body, { status, headers: { 'content-type': contentType } });
  return (
    await new Assistant({
      baseUrl: 'http://127.0.0.1/v1',
      fetch,
      agents: [createMapAgent().agent],
    }).send('Go')
  ).error;
}

const getRejectionMessage = (promise) =>
  promise.then(
    () => 'accepted',
    ({ message }) => message,
  );
const frontMatter = '---\nname: a\ndescription: b\n';

console.log(
  JSON.stringify({
    message: await getRejectionMessage(new Assistant().send('x'.repeat(20_000_000))),
    skill: await getRejectionMessage(parseSkill('x'.repeat(20_000_000))),
    yamlDepth: await getRejectionMessage(
      parseSkill(`${frontMatter}steps: ${'['.repeat(200_000)}\n---`),
    ),
    yamlSpaces: await getRejectionMessage(
      parseSkill(
        `${frontMatter}allowed-tools: "${'('.repeat(300_000)}"\nname:${' '.repeat(300_000)}x${' '.repeat(300_000)}y\n---`,
      ),
    ),
    answer: await getEndlessStreamError(() => formatEvent({ content: filler })),
    reasoning: await getEndlessStreamError(() => formatEvent({ reasoning: filler })),
    whitespace: await getEndlessStreamError(() => formatEvent({ content: ' '.repeat(200) })),
    arguments: await getEndlessStreamError(() =>
      formatEvent({ tool_calls: [{ index: 0, function: { name: 'zoom_to', arguments: filler } }] }),
    ),
    calls: await getEndlessStreamError((index) =>
      formatEvent({ tool_calls: [{ index, function: { name: 'zoom_to' } }] }),
    ),
    line: await getEndlessStreamError(() => filler),
    json: await getEndlessStreamError(() => filler, 'application/json'),
    errorBody: await getEndlessStreamError(() => filler, 'text/plain', 400),
  }),
);
