import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createApiPage } from '../../../scripts/generate-api.js';
import { createManifest } from '../../../scripts/generate-manifest.js';

it('docs/api.md is current (npm run docs:api writes it)', { timeout: 180_000 }, async () => {
  expect(readFileSync('docs/api.md', 'utf8')).toBe(await createApiPage());
});

it(
  'the manifest lists exactly the attributes that each element observes',
  { timeout: 180_000 },
  async () => {
    const { modules } = createManifest();
    expect(modules.length).toBeGreaterThan(10);
    for (const { path, declarations } of modules) {
      const exported = await import(/* @vite-ignore */ path.replace('dist/', '../../../'));
      for (const { name, attributes = [] } of declarations.filter(({ tagName }) => tagName)) {
        const listed = attributes.map((attribute) => attribute.name.toLowerCase());
        expect(listed.sort(), name).toEqual(exported[name].observedAttributes.toSorted());
      }
    }
  },
);

it('the manifest and docs/api.md omit internal names', { timeout: 180_000 }, () => {
  expect(JSON.stringify(createManifest())).not.toContain('arc-dashboard');
  expect(readFileSync('docs/api.md', 'utf8')).not.toMatch(/new (Archive|Learning)\(|baseMap/);
});
