#!/usr/bin/env node
// Each command is imported lazily, to keep startup fast.
import { createRequire } from 'node:module';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { getErrorMessage } from '../utils/errors.js';
import { toSanitizedJson, sanitizeText } from '../node/terminal/sanitize.js';

const createIntegerParser = (min: number, max: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`Expected an integer from ${min} to ${max}.`);
};

function parseNumber(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Expected a number.');
}

const collectValues = (text: string, previous: string[] = []) => [...previous, ...text.split(',')];

const program = new Command('arc')
  .description('Manages and tests the skills of assistant-shell.')
  .option('--profile <name>', 'also use this profile of the config (or ARC_PROFILE)')
  .option('--json', 'print the result as JSON')
  .option('-V, --version', 'print the version')
  .on('option:version', () => {
    console.log(createRequire(import.meta.url)('assistant-shell/package.json').version);
    process.exit();
  })
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('(add --help for usage)')
  .addHelpText(
    'after',
    '\nSkills and config are stored in ~/.arc, or in ARC_HOME.\nExit codes: 0 success, 1 failure, 2 usage error.',
  )
  .exitOverride();

const withGlobalOptions = <Options>(options: Options) => ({ ...program.opts(), ...options });

const skillsCommand = program.command('skills').description('list, load, write and test skills');

skillsCommand
  .command('list')
  .description('list the registered skills')
  .option('--removed', 'list the removed skills instead')
  .action(async (options) => {
    const { runListCommand } = await import('./commands/browse.js');
    await runListCommand(withGlobalOptions(options));
  });

skillsCommand
  .command('info <name>')
  .description('show the details of a skill')
  .action(async (name, options) => {
    const { runInfoCommand } = await import('./commands/browse.js');
    await runInfoCommand(name, withGlobalOptions(options));
  });

skillsCommand
  .command('load <path...>')
  .description('register a directory or a file, for later commands and all profiles')
  .action(async (paths, options) => {
    const { runLoadCommand } = await import('./commands/change.js');
    await runLoadCommand(paths, withGlobalOptions(options));
  });

skillsCommand
  .command('unload <path>')
  .description('unregister a loaded directory or file')
  .action(async (path, options) => {
    const { runUnloadCommand } = await import('./commands/change.js');
    await runUnloadCommand(path, withGlobalOptions(options));
  });

skillsCommand
  .command('remove <name>')
  .description('remove a skill from the registry and keep its file')
  .action(async (name, options) => {
    const { runRemoveCommand } = await import('./commands/change.js');
    await runRemoveCommand(name, withGlobalOptions(options));
  });

skillsCommand
  .command('new <name>')
  .description('create a skill and register it')
  .option('--description <text>', 'what it does, and when to use it')
  .option('--trigger <words>', 'comma-separated phrases that activate it')
  .option('--tools <names>', 'the tools that it may use')
  .option('--dir <directory>', "the parent directory (default: arc's skills directory)")
  .addOption(
    new Option('--format <format>', 'the file format').choices(['md', 'json']).default('md'),
  )
  .action(async (name, options) => {
    const { runNewCommand } = await import('./commands/new.js');
    await runNewCommand(name, withGlobalOptions(options));
  });

skillsCommand
  .command('check <path...>')
  .description('validate a directory or a file without registering it')
  .action(async (paths, options) => {
    const { runCheckCommand } = await import('./commands/check.js');
    await runCheckCommand(paths, withGlobalOptions(options));
  });

skillsCommand
  .command('test [path...]')
  .description(
    'run the cases in files named cases.yaml or *.cases.yaml (default: search the current directory)',
  )
  .option('--app <module>', 'the module that exports the agents and settings')
  .addOption(
    new Option('--base-url <url>', 'the endpoint URL; its API key is read from ARC_API_KEY').env(
      'ARC_BASE_URL',
    ),
  )
  .addOption(new Option('--model <name>', 'the model at the endpoint').env('ARC_MODEL'))
  .addOption(new Option('--api <api>', "the endpoint's protocol").choices(['chat', 'responses']))
  .option('--small-model', 'enable the smallModel setting')
  .option('--embed <name>', 'an embedding model at the endpoint')
  .option('--temperature <number>', 'sent with every request', parseNumber)
  .option('--repeat <count>', 'the number of runs per case', createIntegerParser(1, 1000), 1)
  .option('--tag <tag>', 'run only cases with one of these tags', collectValues)
  .option('--skip-tag <tag>', 'skip cases with one of these tags', collectValues)
  .option('--grep <text>', 'run only cases whose name contains this text')
  .option(
    '--timeout <seconds>',
    'the timeout for one run of a case',
    createIntegerParser(1, 86_400),
    300,
  )
  .option(
    '--min-pass <percent>',
    'the minimum pass rate for exit code 0',
    createIntegerParser(0, 100),
    100,
  )
  .addOption(
    new Option('--reporter <format>', 'the report format').choices(['table', 'json', 'junit']),
  )
  .option('--output <file>', 'write the report to this file, and print the table')
  .addOption(
    new Option('--record', "record the model's replies next to the case file").conflicts('replay'),
  )
  .option('--replay', 'replay the recorded replies instead of calling a model')
  .action(async (paths, options) => {
    const { runTestCommand } = await import('./commands/test.js');
    await runTestCommand(paths, withGlobalOptions(options));
  });

program
  .command('tui')
  .description('browse the skills in the terminal')
  .action(async (options) => {
    const { runTuiCommand } = await import('./tui/tui.js');
    await runTuiCommand(withGlobalOptions(options));
  });

program
  .command('dashboard')
  .description('browse the skills in a browser')
  .option(
    '--port <number>',
    'the port on 127.0.0.1 (default: 4747, or a free one)',
    createIntegerParser(0, 65_535),
  )
  .action(async (options) => {
    const { runDashboardCommand } = await import('./commands/dashboard.js');
    await runDashboardCommand(withGlobalOptions(options));
  });

program
  .command('trust')
  .description("enable the MCP servers in this workspace's config")
  .option('--yes', 'skip the confirmation prompt')
  .option('--revoke', 'disable the servers')
  .action(async (options) => {
    const { runTrustCommand } = await import('./commands/trust.js');
    await runTrustCommand(withGlobalOptions(options));
  });

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
  else {
    process.exitCode = 1;
    if (program.opts().json)
      process.stdout.write(`${toSanitizedJson({ error: getErrorMessage(error) })}\n`);
    else console.error('arc: %s', sanitizeText(getErrorMessage(error)));
  }
}

// An app under test may leave a timer or a server running. Exit once the output has drained.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
