import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import { defineConfig, type Plugin } from 'vite';

/** marked ends by making a shared instance, which keeps its HTML renderer in a bundle that never calls it. */
const markedLexerOnly: Plugin = {
  name: 'marked-lexer-only',
  transform: {
    filter: { id: /marked\.esm\.js$/ },
    handler(code) {
      const getLocalName = (exported: string) =>
        new RegExp(`[{,]([\\w$]+) as ${exported}[,}]`).exec(code)?.[1];
      const instance = code.lastIndexOf(`=new ${getLocalName('Marked')};`);
      if (instance < 0) this.error('marked has changed: its shared instance was not found.');
      const kept = ['Lexer', 'Tokenizer'].map((name) => `${getLocalName(name)} as ${name}`);
      return `${code.slice(0, code.lastIndexOf('var ', instance))}export{${kept}};`;
    },
  },
};

/** Passes each dynamic import of a chunk to `importChunk`, which the entry registers before all else. */
const wrapChunkImports: Plugin = {
  name: 'wrap-chunk-imports',
  transform: {
    filter: { id: /components\/browser\.ts$/ },
    handler: (code) => ({
      code: `import './internal/import-chunk.ts';\n${code}`,
      moduleSideEffects: true,
    }),
  },
  renderChunk: (code) =>
    code.replace(
      /\bimport\("\.\/[^"]+"\)/g,
      `globalThis[Symbol.for('assistant-shell.importChunk')](() => $&, import.meta.url)`,
    ),
};

/**
 * Vite wraps each dynamic import in its preload helper even with `modulePreload: false`. This build
 * has no CSS files to preload, so the helper and its wrappers are dead code.
 */
const omitPreloadHelper: Plugin = {
  name: 'omit-preload-helper',
  configResolved({ plugins }) {
    const index = plugins.findIndex(({ name }) => name === 'native:import-analysis-build');
    if (index < 0) this.error('Vite has changed: its import analysis plugin was not found.');
    (plugins as Plugin[]).splice(index, 1);
  },
};

/** `dist/browser/`: the package for a plain `<script type="module">`. */
export default defineConfig({
  publicDir: false,
  base: './',
  plugins: [
    markedLexerOnly,
    omitPreloadHelper,
    wrapChunkImports,
    minifyTemplates({
      include: 'components/**/*.ts',
      failOnError: true,
      // A space stays wherever the source has one, so this build lays out as the modules do.
      options: { minifyOptions: { conservativeCollapse: true, removeEmptyAttributes: false } },
    }),
  ],
  build: {
    outDir: 'dist/browser',
    target: 'es2022',
    modulePreload: false,
    // The inline copy of the SQL engine, which loads only if its files cannot.
    chunkSizeWarningLimit: 2500,
    rolldownOptions: {
      input: { 'assistant-shell': 'components/browser.ts' },
      preserveEntrySignatures: 'allow-extension',
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        codeSplitting: {
          groups: [
            { name: 'assistant-shell', tags: ['$initial'], priority: 1 },
            // What every turn needs comes in one request, with no chain of imports to wait for.
            { name: 'turn', test: /[\\/](run-turn|skill-run|endpoint-model|json-schema)\.ts$/ },
          ],
        },
      },
    },
  },
});
