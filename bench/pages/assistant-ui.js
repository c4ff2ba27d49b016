import {
  AssistantRuntimeProvider,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
  useLocalRuntime,
} from '@assistant-ui/react';
import { MarkdownTextPrimitive } from '@assistant-ui/react-markdown';
import { createElement as h, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import remarkGfm from 'remark-gfm';
import { createDeltaQueue } from './deltas.js';

const remarkPlugins = [remarkGfm];
const parts = {
  Text: () => h(MarkdownTextPrimitive, { remarkPlugins, smooth: false, defer: true }),
};
const components = {
  UserMessage: () => h(MessagePrimitive.Root, null, h(MessagePrimitive.Parts)),
  AssistantMessage: () =>
    h(MessagePrimitive.Root, null, h(MessagePrimitive.Parts, { components: parts })),
};

let onRequest;
const model = {
  async *run() {
    const source = createDeltaQueue();
    let text = '';
    onRequest(source);
    for await (const delta of source) yield { content: [{ type: 'text', text: (text += delta) }] };
  },
};

const { thread } = await new Promise((resolve) => {
  function Chat() {
    const runtime = useLocalRuntime(model);
    useEffect(() => resolve(runtime), [runtime]);
    const style = { width: 400, height: 660, overflow: 'auto' };
    const messages = h(ThreadPrimitive.Messages, { components });
    const viewport = h(ThreadPrimitive.Viewport, { style }, messages);
    const composer = h(ComposerPrimitive.Root, null, h(ComposerPrimitive.Input));
    return h(
      AssistantRuntimeProvider,
      { runtime },
      h(ThreadPrimitive.Root, null, viewport, composer),
    );
  }
  createRoot(document.body.appendChild(document.createElement('div'))).render(h(Chat));
});

export const answer = () =>
  new Promise((resolve) => {
    onRequest = resolve;
    thread.append('Tell me.');
  });

export const open = (messages) => thread.reset(messages);
