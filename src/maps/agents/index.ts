export { helpContext, mapContext } from './context.js';
export * as skills from './skills.js';
