import { LazyModule } from '../internal/lazy-module.js';

/** Text without these characters parses identically with and without `extendedSyntaxModule`. */
export const extendedSyntaxTrigger = /[$\\<\ufdd0]/;

/** Recognizes TeX and HTML. Until it has loaded, both parse as ordinary Markdown text. */
export const extendedSyntaxModule = new LazyModule(() => import('./extended-syntax.js'));
