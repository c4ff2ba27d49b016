import { createElement as h, useLayoutEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';

const panel = document.body.appendChild(document.createElement('div'));
panel.style = 'width:400px;height:700px;overflow:auto';

const setState = await new Promise((resolve) => {
  function Answer() {
    const [{ text, isAnimating }, set] = useState({ text: '' });
    useLayoutEffect(() => resolve(set), []);
    return h(Streamdown, { isAnimating }, text);
  }
  const content = panel.appendChild(document.createElement('div'));
  new ResizeObserver(() => (panel.scrollTop = panel.scrollHeight)).observe(content);
  createRoot(content).render(h(Answer));
});

export function answer() {
  let text = '';
  return {
    push: (delta) => setState({ text: (text += delta), isAnimating: true }),
    end: () => setState({ text, isAnimating: false }),
  };
}
