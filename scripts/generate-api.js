import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import ts from 'typescript';
import { createManifest } from './generate-manifest.js';

const pagePath = 'docs/api.md';
const entries = ['.', './ag-ui', './testing', './node', './vite'];
const internalMemberPattern =
  /^('@|arcgis[A-Z]|(add|remove)EventListener$|render$|requestUpdate$|.*Callback$)/;

const collapseWhitespace = (text = '') => text.replace(/\s+/g, ' ').trim();
const formatCode = (text) => (text ? `\`${collapseWhitespace(text)}\`` : '');
/** Escapes `<` outside code spans, where Markdown would parse `<tag>` as HTML. */
const escapeProse = (text) =>
  collapseWhitespace(text).replace(/(`[^`]*`)|</g, (_, quoted) => quoted ?? '&lt;');

/** Formats a list and not a table, whose column padding would change every line of a diff. */
function formatList(title, items = [], describeItem) {
  const lines = items
    .map(describeItem)
    .map(([name, text]) => `- ${name}${text ? `: ${escapeProse(text)}` : ''}`);
  return lines.length ? [title && `**${title}**`, lines.join('\n')] : [];
}

function describeElement({ tagName, description, members = [], ...element }) {
  const publicMembers = members.filter(({ name }) => !internalMemberPattern.test(name));
  const filterByKind = (kind) => publicMembers.filter((member) => member.kind === kind);
  const formatTypedName = (name, type) =>
    formatCode(type?.text ? `${name}: ${type.text.replace(/ \| undefined$/, '')}` : name);
  const describeNamedItem = ({ name, description }) => [
    formatCode(name) || '(default)',
    description,
  ];
  return [
    `### \`<${tagName}>\``,
    escapeProse(description),
    ...formatList('Properties', filterByKind('field'), ({ name, type, attribute, description }) => [
      formatTypedName(name, type) + (attribute ? ` (attribute ${formatCode(attribute)})` : ''),
      description,
    ]),
    ...formatList('Methods', filterByKind('method'), ({ name, parameters = [], description }) => [
      formatCode(`${name}(${parameters.map((parameter) => parameter.name).join(', ')})`),
      description,
    ]),
    ...formatList(
      'Events',
      element.events?.filter(({ name }) => name),
      ({ name, type, description }) => [formatTypedName(name, type), description],
    ),
    ...formatList('Slots', element.slots, describeNamedItem),
    ...formatList('Parts', element.cssParts, describeNamedItem),
    ...formatList('CSS properties', element.cssProperties, describeNamedItem),
  ];
}

function describeExports(program, file) {
  const checker = program.getTypeChecker();
  const getDocumentation = (symbol) =>
    ts.displayPartsToString(symbol.getDocumentationComment(checker));
  const formatType = (type) =>
    checker.typeToString(
      type,
      undefined,
      ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope,
    );
  const formatParameters = (signature) =>
    signature.parameters
      .map(({ name, valueDeclaration: node }) => {
        const optional = node.questionToken || node.initializer ? '?' : '';
        const displayName = `${node.dotDotDotToken ? '...' : ''}${name.startsWith('__') ? 'options' : name}`;
        const type = formatType(
          checker.getTypeOfSymbol(
            signature.parameters.find((parameter) => parameter.name === name),
          ),
        );
        return `${displayName}${optional}: ${type.replace(/ \| undefined$/, '')}`;
      })
      .join(', ');
  const formatSignature = (name, signature) =>
    `${name}(${formatParameters(signature)}): ${formatType(signature.getReturnType())}`;

  function describeMember(symbol) {
    const type = checker.getTypeOfSymbol(symbol);
    const [signature] =
      symbol.flags & ts.SymbolFlags.Method ? type.getNonNullableType().getCallSignatures() : [];
    const optional = symbol.flags & ts.SymbolFlags.Optional ? '?' : '';
    const declaredType = symbol.valueDeclaration?.type?.getText().replace(/\/\*\*.*?\*\//gs, '');
    const name = symbol.name + optional;
    return [
      formatCode(
        signature
          ? formatSignature(name, signature)
          : `${name}: ${declaredType ?? formatType(type)}`,
      ),
      getDocumentation(symbol),
    ];
  }

  function describeSymbol(name, symbol, isTypeOnly) {
    const [node] = symbol.declarations;
    const heading = [`### ${formatCode(name)}`, escapeProse(getDocumentation(symbol))];
    if (ts.isTypeAliasDeclaration(node))
      return [...heading, formatCode(node.type.getText().replace(/\/\*\*.*?\*\//gs, ''))];
    const type = checker.getTypeOfSymbol(symbol);
    if (!ts.isClassDeclaration(node) && !ts.isInterfaceDeclaration(node)) {
      const calls = type
        .getCallSignatures()
        .map((signature) => formatCode(formatSignature(name, signature)));
      return [...heading, ...(calls.length ? calls : [formatCode(formatType(type))])];
    }
    // A class in src/composition is documented as one class with its unexported `…Core` base.
    const coreNode = checker
      .getDeclaredTypeOfSymbol(symbol)
      .getBaseTypes()
      ?.find((base) => base.symbol?.name === `${name}Core`)?.symbol.valueDeclaration;
    const ownerNode = coreNode ?? node;
    const isOwnAndPublic = ({ name, valueDeclaration: declaration }) =>
      declaration?.getSourceFile() === ownerNode.getSourceFile() &&
      ownerNode.pos <= declaration.pos &&
      declaration.end <= ownerNode.end &&
      !/^(#|__@)/.test(name) &&
      !ts.getJSDocTags(declaration).some(({ tagName }) => tagName.text === 'internal') &&
      !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier);
    const bases = ownerNode.heritageClauses?.flatMap(({ types }) =>
      types.map((base) => formatCode(base.getText())),
    );
    // A class that is exported as a type cannot be constructed.
    const constructors =
      ts.isClassDeclaration(node) && !isTypeOnly ? type.getConstructSignatures() : [];
    return [
      ...heading,
      ...constructors.map((signature) => formatCode(`new ${name}(${formatParameters(signature)})`)),
      bases && `Extends ${bases.join(', ')}.`,
      ...formatList(
        '',
        checker.getDeclaredTypeOfSymbol(symbol).getProperties().filter(isOwnAndPublic),
        describeMember,
      ),
    ];
  }

  const resolveAlias = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'))
    .flatMap((symbol) =>
      describeSymbol(
        symbol.name,
        resolveAlias(symbol),
        symbol.declarations.some(ts.isTypeOnlyExportDeclaration),
      ),
    );
}

/** Returns the text of docs/api.md. */
export async function createApiPage() {
  const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const getSourcePath = (entry) =>
    (exports[entry].default ?? exports[entry]).replace(/^\.\/dist\/(.*)\.js$/, '$1.ts');
  const { options } = ts.parseJsonConfigFileContent(
    ts.readConfigFile('tsconfig.json', ts.sys.readFile).config,
    ts.sys,
    '.',
  );
  const program = ts.createProgram(entries.map(getSourcePath), options);
  const elements = createManifest()
    .modules.flatMap(({ declarations }) => declarations.filter(({ tagName }) => tagName))
    .sort((a, b) => a.tagName.localeCompare(b.tagName, 'en'));

  const blocks = [
    '# API reference',
    'Generated from the source by `npm run docs:api`. [Moving from Esri](moving-from-esri.md) lists the other import paths.',
    '## Elements',
    ...elements.flatMap(describeElement),
    ...entries.flatMap((entry) => [
      `## ${formatCode(name + entry.slice(1))}`,
      ...describeExports(program, getSourcePath(entry)),
    ]),
  ];
  return format(blocks.filter(Boolean).join('\n\n'), {
    ...(await resolveConfig(pagePath)),
    filepath: pagePath,
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(pagePath, await createApiPage());
