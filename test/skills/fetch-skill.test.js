import { fetchSkill } from 'assistant-shell';
import { afterEach, describe, expect, it, vi } from 'vitest';

const skillMarkdown =
  '---\nname: flood-check\ndescription: Finds flooded parcels.\nallowed-tools: find_parcels draw\n---\nAsk for the river first.\n';
const expectedSkill = {
  name: 'flood-check',
  description: 'Finds flooded parcels.',
  allowedTools: ['find_parcels', 'draw'],
  instructions: 'Ask for the river first.',
};

describe('fetchSkill', () => {
  afterEach(() => vi.unstubAllGlobals());
  const stubFetch = (text) =>
    vi.stubGlobal(
      'fetch',
      vi.fn(async (url) => new Response(url.pathname.endsWith('SKILL.md') ? text : url.pathname)),
    );

  it('lets the model read files in the skill directory, and nothing else', async () => {
    stubFetch(`${skillMarkdown}See [levels](references/levels.md) and ./notes.txt.`);
    const { files } = await fetchSkill('http://127.0.0.1/skills/flood/SKILL.md');
    expect(files.list()).toEqual(['references/levels.md', 'notes.txt']);
    expect(await files.read('references/more.md')).toBe('/skills/flood/references/more.md');
    for (const path of [
      '../other/SKILL.md',
      '/api/me',
      'api/me',
      'references/%2e%2e/%2e%2e/x',
      'references/..%2f..%2fx',
      'references/a.md?q=secret',
      '//127.0.0.2/references/a.md',
    ]) {
      await expect(files.read(path)).rejects.toThrow('not a file of this skill');
    }
    expect(fetch).toHaveBeenCalledTimes(2);
  });

  it('fetches a URL that has no directory', async () => {
    expect(
      await fetchSkill(`data:text/markdown,${encodeURIComponent(skillMarkdown)}`),
    ).toMatchObject(expectedSkill);
  });

  it('rejects an index page that is served in place of the skill', async () => {
    stubFetch('<!DOCTYPE html><p>App');
    await expect(fetchSkill('http://127.0.0.1/SKILL.md')).rejects.toThrow('sent a web page');
  });
});
