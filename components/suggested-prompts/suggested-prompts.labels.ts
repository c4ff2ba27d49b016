export default { suggestedPrompts: 'Suggested prompts' };
