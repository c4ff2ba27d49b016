// Imported for its side effect by each entry point that accepts a tool or a schema. It and the
// entry points that only re-export are listed under `sideEffects` in package.json.
import { libraryAdapters } from '../tools/library-adapters.js';
import { langChainToolAdapter } from './langgraph/tool-adapter.js';
import { zodSchemaAdapter } from './zod/schema-adapter.js';

libraryAdapters.schema = zodSchemaAdapter;
libraryAdapters.tool = langChainToolAdapter;
