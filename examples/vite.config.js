import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';

// The dev server proxies /v1 to BASE_URL, so that API_KEY never reaches the browser.
const { BASE_URL, API_KEY } = process.env;
const proxy = BASE_URL && {
  '/v1': {
    target: BASE_URL,
    changeOrigin: true,
    rewrite: (path) => path.slice('/v1'.length),
    headers: API_KEY ? { authorization: `Bearer ${API_KEY}` } : {},
  },
};

const isCustomElement = (tag) => tag.startsWith('arcgis-');

export default defineConfig({
  plugins: [vue({ template: { compilerOptions: { isCustomElement } } })],
  // Served without transforms, because ArcGIS starts its workers from these files.
  publicDir: 'node_modules/@arcgis/core/assets',
  cacheDir: 'node_modules/.vite-examples',
  optimizeDeps: { entries: ['examples/*/index.html'] },
  server: { host: '127.0.0.1', proxy, open: '/examples/' },
});
