export default {
  completionsSkills: 'Skills',
  completionsAgents: 'Agents',
  completionsCount: {
    one: '{count} suggestion. Choose with the arrow keys and Enter.',
    other: '{count} suggestions. Choose with the arrow keys and Enter.',
  },
};
