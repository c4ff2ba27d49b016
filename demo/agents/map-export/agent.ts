import {
  createHumanInTheLoopToolMiddleware,
  FunctionTool,
  SkillAgent,
  type SkillRegistry,
} from 'assistant-shell';

export interface ExportRequest {
  title: string;
  format: 'PNG' | 'PDF';
}

/** Saves the map, and resolves to the file's name. */
export type SaveMap = (request: ExportRequest) => Promise<string>;

const createExportTool = (saveMap: SaveMap) =>
  new FunctionTool<ExportRequest, string>({
    name: 'export_map',
    description: 'Downloads the map as a file.',
    inputSchema: {
      type: 'object',
      properties: {
        title: {
          type: 'string',
          title: 'Title',
          minLength: 1,
          maxLength: 100,
          default: 'Montevideo',
        },
        format: { type: 'string', title: 'Format', enum: ['PNG', 'PDF'] },
      },
      required: ['title', 'format'],
    },
    middlewares: [
      // A form with no schema of its own edits the tool's arguments.
      createHumanInTheLoopToolMiddleware({
        id: 'export-details',
        interrupt: () => ({ kind: 'form', message: 'Choose a title and a format.' }),
      }),
      createHumanInTheLoopToolMiddleware({
        id: 'export-approval',
        interrupt: ({ input }) => ({ message: `Download the map as a ${input.format} file?` }),
      }),
    ],
    resultMode: 'terminal',
    execute: async (request) => `The map was downloaded as “${await saveMap(request)}”.`,
  });

export const createExportAgent = (saveMap: SaveMap, registry: SkillRegistry) =>
  new SkillAgent({
    id: 'map-export',
    name: 'Map export',
    description: 'Saves the map as a PNG or PDF file.',
    systemPrompt: 'You export a map of Montevideo.',
    registry,
    tools: [createExportTool(saveMap)],
  });
