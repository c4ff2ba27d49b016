import type { HTMLAttributes } from 'preact';
import type { ElementProps } from './elements.js';

type Elements = {
  [Tag in keyof ElementProps]: ElementProps[Tag] &
    Omit<HTMLAttributes<HTMLElementTagNameMap[Tag]>, keyof ElementProps[Tag]>;
};

declare module 'preact' {
  namespace JSX {
    // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges with Preact's own
    interface IntrinsicElements extends Elements {}
  }
}
