import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { toLayer } from '../../helpers/catalog.js';
import { createMapChat } from '../../helpers/map-chat.js';

const parcels = toLayer([{ name: 'Lot 1', ASSESSED_V: 77777, area: 5 }]);
let warn;
beforeEach(() => {
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
});
afterEach(() => warn.mockRestore());

async function readAllFields(layers) {
  const chat = await createMapChat({ parcels }, { layers });
  return [
    await chat.call('queryFeatures', { layerId: 'parcels', outFields: ['*'] }),
    await chat.call('runSql', { sql: 'SELECT * FROM parcels' }),
  ];
}

it.each([
  ['parcles', 'ASSESSED_V', 'parcles'],
  ['parcels', 'assessed v', 'assessed v'],
  ['parcels', 'ASESSED_V', 'ASESSED_V'],
  ['parcels', 'assessed_value_2024', 'assessed_value_2024'],
])('layers.%s.fields.%s hides the field and is logged once', async (key, name, unmatchedName) => {
  for (const result of await readAllFields({ [key]: { fields: { [name]: { hidden: true } } } })) {
    expect(result).toContain('Lot 1');
    expect(result).not.toMatch(/77777|assessed/i);
  }
  expect(warn.mock.calls).toEqual([['%s', expect.stringContaining(unmatchedName)]]);
});

it('logs a hidden name that resembles no field, and hides nothing', async () => {
  const [result] = await readAllFields({ parcels: { fields: { phone: { hidden: true } } } });
  expect(result).toContain('77777');
  expect(warn.mock.calls).toEqual([['%s', expect.stringContaining('phone')]]);
});

it('logs nothing when every name matches', async () => {
  await readAllFields({ Parcels: { fields: { assessed_v: { hidden: true } } } });
  expect(warn).not.toHaveBeenCalled();
});
