import type { RunConfig } from '../../tools/run-config.js';

const loadAgentModule = () => import('./index.js');
type AgentModule = Awaited<ReturnType<typeof loadAgentModule>>;

export interface MapAgentOptions {
  id: string;
  name: string;
  description: string;
  systemPrompt: string;
  skillLoaders: (() => Promise<string>)[];
  runtimeContextLoader(run: { config?: RunConfig }): Promise<string>;
}

/** Includes only what routing needs. Skills, tools and context load on first use. */
function defineAgent(
  summary: { id: string; name: string; description: string },
  skillNames: (keyof AgentModule['skills'])[],
  loadContext: (loaded: AgentModule, config?: RunConfig) => Promise<string>,
): MapAgentOptions {
  return {
    ...summary,
    systemPrompt:
      "You work the user's map. State only what tools or the context say. Answer briefly, in the user's language.",
    skillLoaders: skillNames.map((name) => async () => (await loadAgentModule()).skills[name]),
    runtimeContextLoader: async ({ config }) => loadContext(await loadAgentModule(), config),
  };
}

/** The options of the three provided agents, each for `new SkillAgent(options)`. */
export const mapAgentOptions: Record<'navigation' | 'dataExploration' | 'help', MapAgentOptions> = {
  navigation: defineAgent(
    {
      id: 'navigation',
      name: 'Navigation',
      description: 'Moves the map: goes to a place, address, layer or bookmark, and zooms.',
    },
    ['findPlace', 'zoom', 'frameData', 'goToCoordinates', 'goHome'],
    ({ mapContext }, config) => mapContext({ config, withoutFields: true }),
  ),
  dataExploration: defineAgent(
    {
      id: 'data-exploration',
      name: 'Data exploration',
      description:
        'Counts, lists, ranks, filters and highlights the features of map layers, with statistics and spatial analysis.',
    },
    ['list', 'statistics', 'rank', 'analyze', 'filter', 'highlight', 'clear', 'findData'],
    ({ mapContext }, config) => mapContext({ config }),
  ),
  help: defineAgent(
    {
      id: 'help',
      name: 'Help',
      description: 'Says what the assistant can do, and which layers and fields the map has.',
    },
    ['help', 'listLayers', 'describeLayer'],
    ({ helpContext }, config) => helpContext({ config }),
  ),
};
