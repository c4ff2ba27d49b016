import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';

/** Returns the attribute of a field with `@booleanProperty('name')` or `@settingProperty({ … })`, which wrap Lit's `@property`. */
function getAttributeName(field) {
  const decorator = ts.getDecorators(field)?.[0]?.getText() ?? '';
  if (
    !/^@(booleanProperty|settingProperty)\([^)]/.test(decorator) ||
    /attribute: false/.test(decorator)
  )
    return;
  return (
    /(?:booleanProperty\(|attribute: )'([\w-]+)'/.exec(decorator)?.[1] ??
    field.name.getText().toLowerCase()
  );
}

/** An analyzer plugin for those two decorators and for `defineElement(tag, Class)`. */
const conventionsPlugin = {
  name: 'assistant-shell',
  analyzePhase({ node, moduleDoc }) {
    const findClass = (name) =>
      moduleDoc.declarations.find((candidate) => candidate.name === name.getText());
    if (ts.isCallExpression(node) && node.expression.getText() === 'defineElement') {
      const [{ text: tagName }, name] = node.arguments;
      Object.assign(findClass(name) ?? {}, { tagName, customElement: true });
      const declaration = { name: name.getText(), module: moduleDoc.path };
      moduleDoc.exports.push({ kind: 'custom-element-definition', name: tagName, declaration });
    }
    if (!ts.isClassDeclaration(node) || !node.name) return;
    const owner = findClass(node.name);
    for (const field of node.members.filter(ts.isPropertyDeclaration)) {
      const name = getAttributeName(field);
      const member = owner?.members?.find((candidate) => candidate.name === field.name.getText());
      if (!name || !member) continue;
      const { type, description } = Object.assign(member, { attribute: name });
      (owner.attributes ??= []).push({ name, fieldName: member.name, type, description });
    }
  },
};

const isPublic = ({ name, privacy = 'public', static: isStatic }) =>
  privacy === 'public' && !isStatic && !name.startsWith('#');

/** Builds the Custom Elements Manifest from the source. */
export function createManifest() {
  const modules = readdirSync('components', { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => `components/${path.replaceAll('\\', '/')}`)
    .sort()
    .map((path) =>
      ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.ES2022, true),
    );
  const manifest = create({ modules, plugins: [...litPlugin(), conventionsPlugin] });

  // The dashboard's element is part of `arc`, and no entry point exports it.
  manifest.modules = manifest.modules.filter(({ declarations }) =>
    declarations.some(({ tagName }) => tagName?.startsWith('arcgis-')),
  );
  for (const element of manifest.modules.flatMap(({ declarations }) => declarations))
    element.members &&= element.members.filter(isPublic);
  const replaceSourcePath = (key, value) =>
    (key === 'path' || key === 'module') && /^\/?components\//.test(value)
      ? `dist/${value.replace(/^\//, '').replace(/\.ts$/, '.js')}`
      : value;
  return JSON.parse(JSON.stringify(manifest, replaceSourcePath));
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync('dist/custom-elements.json', JSON.stringify(createManifest()));
