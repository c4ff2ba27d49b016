// Generates docs/limits.md from the constants that the `limits.ts` files under src/ export.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { tsImport } from 'tsx/esm/api';
import ts from 'typescript';

const pagePath = 'docs/limits.md';

/** By exported constant and key: `[subject, unit, behaviour above the limit]`. */
const sections = {
  limits: {
    heading: 'Conversations, skills and models',
    isPublic: true,
    rows: {
      messageChars: [
        'A message, including its text attachments',
        'characters',
        'The message is not sent and stays in the message input',
      ],
      imageChars: [
        'An image, as a data URL',
        'characters',
        'The message is not sent and stays in the message input',
      ],
      skillFileChars: ['A skill file', 'characters', 'The skill is not loaded. Other skills are'],
      skillLoadMs: [
        'A skill loader',
        'ms',
        'The skill is not loaded. The loader runs again for the next message',
      ],
      catalogueChars: [
        'The list of skills or agents in a prompt',
        'characters',
        'The best matches are listed, and the model can search the rest',
      ],
      toolResultChars: [
        'A tool result, as sent to the model',
        'characters',
        'It is truncated, with a note of the omitted length. The app receives the full result',
      ],
      answerChars: [
        'An answer, including its reasoning',
        'characters',
        'The turn fails and keeps the text received so far',
      ],
      streamPieceChars: [
        'One stream event, or the tool call arguments of one model response',
        'characters',
        'The turn fails and no call runs',
      ],
      callsPerReply: ['Tool calls in one model response', '', 'The turn fails and no call runs'],
      steps: [
        'Model calls in an agent run (default of `maxSteps`)',
        '',
        'The turn fails. Retry continues from the last step',
      ],
      idleMs: [
        'Time without any bytes from the endpoint (default of `idleTimeoutMs`)',
        'ms',
        'The answer is marked as incomplete',
      ],
      retryAfterMs: [
        'The retry delay that an endpoint requests',
        'ms',
        'The turn fails with an error that states the delay',
      ],
      contextTokens: [
        'History in a request (default of `contextTokens`)',
        'tokens',
        '[Older turns are omitted](conversations.md#long-conversations)',
      ],
      storageMs: [
        'One storage operation, plus 1 s per 50,000 characters written',
        'ms',
        'One error is reported, and the chat continues unsaved until the store recovers',
      ],
      importChars: ['An imported conversation', 'characters', 'The import is rejected'],
    },
  },
  mapLimits: {
    heading: 'Maps',
    rows: {
      whereChars: ['A `where` clause', 'characters', 'The tool call fails'],
      whereDepth: ['Nesting in a `where` clause', 'levels', 'The tool call fails'],
      serviceFeatures: [
        'Features downloaded from a service for one result',
        '',
        'Only that many are read, and the result has a warning. Counts and top lists run on the service and have no limit',
      ],
      listedRows: ['Rows in a result for the model', '', 'The model pages with `offset`'],
      blockFeatures: [
        'Features stored in a `feature-list` block',
        '',
        'The block lists the first features and the total count',
      ],
      blockPositions: [
        'Coordinate positions stored in a `feature-list` block',
        '',
        'Further geometries are stored as bounding boxes',
      ],
      highlighted: ['Features in one highlight', '', 'The tool call fails'],
      drawnResultRows: [
        'Rows of a query result drawn on the map',
        '',
        'Only the first rows are drawn, with a warning',
      ],
      loadMs: ['Waiting for a map to load', 'ms', 'The tool call fails'],
    },
  },
  fileLimits: {
    heading: 'Data files',
    rows: {
      fileBytes: [
        'The files of one `readLayers` call',
        'bytes',
        'The call fails before they are read',
      ],
      decompressedBytes: [
        'The decompressed content of archives, a workbook or a Parquet file',
        'bytes',
        'The call fails',
      ],
      archiveEntries: ['Entries in an archive', '', 'The call fails'],
      features: ['Features and rows of one call', '', 'The call fails'],
      tableCells: ['Cells in a table, including empty ones', '', 'The call fails'],
      resultChars: ['The result of one call, as GeoJSON', 'characters', 'The call fails'],
    },
  },
  sqlLimits: {
    heading: 'SQL',
    rows: {
      statementChars: ['A statement', 'characters', 'The query fails'],
      nestingDepth: ['Nesting in a statement', 'levels', 'The query fails'],
      timeoutMs: ['Execution time, after the tables are loaded', 'ms', 'The query fails'],
      returnedRows: ['Returned rows', '', 'Further rows are counted, and omitted with a warning'],
      resultBytes: [
        'Approximate size of the returned rows',
        'bytes',
        'Further rows are counted, and omitted with a warning',
      ],
      countedRows: ['Rows that a query produces', '', 'The query fails'],
      heapBytes: ['Memory for sorting, grouping and subqueries', 'bytes', 'The query fails'],
      computedGeometryBytes: ['Geometry that a query computes', 'bytes', 'The query fails'],
      textBytes: ['One value', 'bytes', 'The query fails'],
      workerCount: ['Concurrent queries', '', 'Further queries wait for a free worker'],
      workerIdleMs: ['Idle time of a worker', 'ms', 'The worker is terminated'],
    },
  },
};

async function importLimits() {
  const paths = ts.sys.readDirectory(resolve('src'), undefined, undefined, ['**/limits.ts']);
  const modules = await Promise.all(
    paths.map((path) => tsImport(pathToFileURL(path).href, import.meta.url)),
  );
  return Object.assign({}, ...modules);
}

function formatValue(value, unit) {
  if (unit === 'ms') return `${value / 1000} s`;
  if (unit === 'bytes') return `${value / 2 ** 20} MiB`;
  return `${value.toLocaleString('en')} ${unit}`.trim();
}

function formatSection(constantName, values) {
  const { heading, isPublic, rows = {} } = sections[constantName] ?? {};
  const keys = new Set([...Object.keys(rows), ...Object.keys(values)]);
  const lines = [...keys].map((key) => {
    if (!(key in rows && key in values)) {
      throw new Error(
        `${constantName}.${key} must exist both in limits.ts and in scripts/generate-limits.js.`,
      );
    }
    const [subject, unit, behaviour] = rows[key];
    const name = isPublic ? `\`${key}\`: ` : '';
    return `| ${name}${subject} | ${formatValue(values[key], unit)} | ${behaviour} |`;
  });
  const header = '| Subject | Limit | When exceeded |\n|---|---|---|';
  return `## ${heading}\n\n${header}\n${lines.join('\n')}`;
}

/** Returns the text of docs/limits.md. Throws if a limit has no description in `sections`. */
export async function createLimitsPage() {
  const exports = await importLimits();
  const exportedNames = Object.keys(exports).filter((name) => typeof exports[name] === 'object');
  const constantNames = new Set([...Object.keys(sections), ...exportedNames]);
  const blocks = [
    '<!-- Generated by `npm run docs:api` from scripts/generate-limits.js. Do not edit. -->',
    '# Limits',
    'The package exports the values of the first table as `limits`.',
    ...[...constantNames].map((name) => formatSection(name, exports[name] ?? {})),
    '## Other limits',
    'Skill front matter may have 100 levels of nesting and 8 YAML aliases. [Markdown](markdown.md#limits), [attachments](message-box.md#attachments), [map libraries](maps.md#limits) and [`arc`](arc.md#where-skills-come-from) have further limits.',
  ];
  return format(blocks.join('\n\n'), { ...(await resolveConfig(pagePath)), filepath: pagePath });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(pagePath, await createLimitsPage());
}
