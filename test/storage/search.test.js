import { says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { createMemoryStorage } from '../helpers/memory-storage.js';
import { openTab } from '../helpers/open-tab.js';

it('finds text on every branch, and the names of attachments', async () => {
  const { assistant, archive } = await openTab({ storage: createMemoryStorage() }, [
    says('By the harbour.'),
    says('Near the station.'),
    says('Downtown.'),
  ]);
  const attachments = [{ type: 'text', name: 'survey.txt', text: 'Notes' }];
  await assistant.regenerate((await assistant.send('Where is the museum?', { attachments })).id);
  await assistant.edit(assistant.messages[0].id, 'Where is the library?');
  for (const query of ['harbour', 'STATION', 'museum', 'library downtown', 'survey'])
    expect(await archive.list(query), query).toHaveLength(1);
  expect(await archive.list('airport')).toEqual([]);
});

it.each([
  ['東京', '東京の公園はどこ', true],
  ['東京', '東京タワーまで', true],
  ['東京', '京都の東', false],
  ['京都', '東京都の人口', false],
  ['京都', '東京都から京都まで', true],
  ['東京 公園', '公園は東京にある', true],
  ['北京公园', '北京的公园', true],
  ['上海', '海上的船', false],
  ['ﾀﾜｰ', 'タワーの高さ', true],
  ['ตลาด', 'ไปตลาดน้ำ', true],
  ['ตา', 'ไปตลาดน้ำ', false],
  ['park', 'How many parks?', true],
])('a search for %s in %s matches: %s', async (query, text, isMatch) => {
  const { assistant, archive } = await openTab({ storage: createMemoryStorage() }, [says(text)]);
  await assistant.send('?');
  expect(await archive.list(query)).toHaveLength(Number(isMatch));
});
