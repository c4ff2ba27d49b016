import 'deep-chat';

const element = document.createElement('deep-chat');
// With a font of the page's choosing, it does not fetch one.
element.style = 'width:400px;height:700px;font-family:system-ui';
let onRequest;
element.connect = { stream: true, handler: (_body, signals) => onRequest(signals) };
await new Promise((resolve) => {
  element.onComponentRender = resolve;
  document.body.append(element);
});

export const answer = () =>
  new Promise((resolve) => {
    onRequest = ({ onOpen, onResponse, onClose }) => {
      onOpen();
      resolve({ push: (text) => onResponse({ text }), end: onClose });
    };
    element.submitUserMessage({ text: 'Tell me.' });
  });

export function open(messages) {
  element.history = messages.map(({ role, content }) => ({
    role: role === 'user' ? role : 'ai',
    text: content,
  }));
  element.onRender();
}
