import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { ElementProps } from './elements.js';

type NativeProps<Element> = DetailedHTMLProps<HTMLAttributes<Element>, Element> & {
  class?: string;
};

type Elements = {
  [Tag in keyof ElementProps]: ElementProps[Tag] &
    Omit<NativeProps<HTMLElementTagNameMap[Tag]>, keyof ElementProps[Tag]>;
};

declare module 'react' {
  namespace JSX {
    // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges with React's own
    interface IntrinsicElements extends Elements {}
  }
}
