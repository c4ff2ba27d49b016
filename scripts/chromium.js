import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const isRoot = process.getuid?.() === 0;

export const chromiumArguments = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  // Maps need WebGL, also on a machine with no GPU.
  '--enable-unsafe-swiftshader',
  ...(isRoot ? ['--no-sandbox'] : []),
];

export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => names.map((name) => join(directory, name)));
  return [
    process.env.CHROME_PATH,
    ...onPath,
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    join(process.env.PROGRAMFILES ?? '', 'Google/Chrome/Application/chrome.exe'),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

export function installChromiumIfMissing() {
  if (findChromium()) return;
  const run = (command, ...args) =>
    execFileSync(command, args, {
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  if (isRoot && existsSync('/etc/debian_version')) {
    console.log("No Chrome or Chromium was found. Installing Debian's chromium package.");
    run('apt-get', 'update');
    run('apt-get', 'install', '-y', 'chromium');
  } else {
    console.log("No Chrome or Chromium was found. Downloading Playwright's.");
    run(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium');
  }
}

export const launchChromium = (options = {}) =>
  chromium.launch({ executablePath: findChromium(), args: chromiumArguments, ...options });
