import { getErrorMessage } from '../utils/errors.js';
import { resolvePageUrl } from '../utils/url.js';
import { parseSkill } from './parser/parse-skill.js';
import { SkillError } from './skill-error.js';
import type { Skill, SkillFiles } from './skill.js';

async function fetchText(url: URL, init: RequestInit): Promise<string> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const text = await response.text();
  // Development servers respond to any unknown path with the app's index page.
  if (/^\s*<!doctype html/i.test(text) && !url.pathname.endsWith('.html'))
    throw new Error('the server sent a web page');
  return text;
}

/**
 * A server directory cannot be listed, and may be the root of a site. The model may therefore read
 * only the files that `instructions` mentions and those in the skill format's resource directories.
 */
function createRemoteSkillFiles(skillUrl: URL, instructions: string): SkillFiles {
  const directoryUrl = new URL('.', skillUrl).href;
  const words = instructions
    .split(/[\s()[\]`'"<>,;]+/)
    .map((word) => word.replace(/^\.\/|[.:]$/g, ''));
  const mentionedPaths = [
    ...new Set(words.filter((word) => /^\w[\w./-]*\.(md|txt|json|geojson|csv|ya?ml)$/i.test(word))),
  ];
  return {
    list: () => mentionedPaths,
    async read(path, signal) {
      const url = new URL(path, directoryUrl);
      const relativePath = url.href.startsWith(directoryUrl)
        ? decodeURIComponent(url.href.slice(directoryUrl.length))
        : '';
      const isAllowed =
        mentionedPaths.includes(relativePath) ||
        /^(references|assets|scripts)\//.test(relativePath);
      if (!isAllowed || /\.\.|[\\?#%]/.test(relativePath))
        throw new Error(`"${path}" is not a file of this skill.`);
      return fetchText(url, { signal, redirect: 'error' });
    },
  };
}

/**
 * Fetches and parses the skill at `skillUrl`. The model can read the sibling files that it
 * mentions.
 *
 * @throws `SkillError` if the request fails or the skill is invalid.
 */
export async function fetchSkill(skillUrl: string | URL): Promise<Skill> {
  const url = resolvePageUrl(skillUrl);
  const path = String(skillUrl);
  const text = await fetchText(url, {}).catch((error: unknown) => {
    throw new SkillError(
      `The skill did not load: ${getErrorMessage(error)}. Check that the file is served there.`,
      path,
    );
  });
  const skill = await parseSkill(text, { path });
  const hasDirectory = url.protocol.startsWith('http');
  return hasDirectory
    ? { ...skill, files: createRemoteSkillFiles(url, skill.instructions) }
    : skill;
}
