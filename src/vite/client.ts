// Types for the imports that the Vite plugin resolves.

declare module '*?skills' {
  const registry: import('assistant-shell').SkillRegistry;
  export default registry;
}

declare module '*?skills&arc' {
  const registry: import('assistant-shell').SkillRegistry;
  export default registry;
}

declare module 'virtual:arc-skills' {
  const registry: import('assistant-shell').SkillRegistry;
  export default registry;
}
