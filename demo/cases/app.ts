import demoOptions from '../agents.js';

/** The demo as the cases run it. Node cannot render the map, so an export writes no file. */
export default () =>
  demoOptions({ saveMap: async ({ title, format }) => `${title}.${format.toLowerCase()}` });
