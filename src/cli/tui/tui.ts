import { AsyncResource } from 'node:async_hooks';
import {
  createPrompt,
  ExitPromptError,
  useEffect,
  useKeypress,
  useRef,
  useState,
} from '@inquirer/core';
import { AssistantError } from '../../utils/errors.js';
import type { ArcOptions } from '../../node/config/resolve-config.js';
import { SkillBrowser } from './browser.js';

const { stdin, stdout } = process;
const enterAlternateScreen = '\x1b[?1049h\x1b[H\x1b[?25l';
const exitAlternateScreen = '\x1b[?1049l\x1b[?25h';

const getTerminalSize = () => ({ columns: stdout.columns || 80, rows: stdout.rows || 24 });

const runPrompt = createPrompt<void, { browser: SkillBrowser }>(({ browser }, done) => {
  const [, setFrame] = useState({});
  const rerender = () => setFrame({});
  // Key presses are queued, so that one typed during a removal applies to the updated list.
  const queue = useRef(Promise.resolve());

  useKeypress(({ name, ctrl }, readline) => {
    readline.clearLine(0);
    if (ctrl) return;
    queue.current = queue.current.then(async () => {
      const isOpen = await browser.handleKey(name, getTerminalSize());
      if (isOpen) rerender();
      else done();
    });
  });
  useEffect(() => {
    const handleResize = AsyncResource.bind(() => {
      stdout.cursorTo(0, 0);
      stdout.clearScreenDown();
      rerender();
    });
    stdout.on('resize', handleResize);
    return () => void stdout.off('resize', handleResize);
  }, []);

  return browser.render(getTerminalSize());
});

export async function runTuiCommand(options: ArcOptions): Promise<void> {
  if (!stdin.isTTY || !stdout.isTTY)
    throw new AssistantError(
      'bad-command',
      'arc tui requires a terminal. In a script, use "arc skills list".',
    );
  const browser = new SkillBrowser(options);
  const restoreScreen = () => void stdout.write(exitAlternateScreen);
  stdout.write(enterAlternateScreen);
  process.once('SIGTERM', () => {
    restoreScreen();
    process.exit(143);
  });
  try {
    await runPrompt({ browser }, { clearPromptOnDone: true });
  } catch (error) {
    if (!(error instanceof ExitPromptError)) throw error;
  } finally {
    restoreScreen();
  }
}
