import { describe, expect, it } from 'vitest';
import { createMapChat } from '../../helpers/map-chat.js';
import { square, town } from '../../helpers/town.js';

const places = { layerId: 'places' };
const createSmallChat = () => createMapChat(town, { smallModel: true });

describe('with smallModel', () => {
  it.each([
    [{ ...places, within: '<place>' }, 'placeholder'],
    [{ ...places, within: 'N/A' }, 'placeholder'],
    [{ ...places, where: 'none' }, 'placeholder'],
    [{ ...places, meters: 100 }, 'set within'],
    [{ ...places, where: 'name' }, 'name contains no'],
    [{ layerId: 'zones', where: 'seats > 25' }, 'The layer places has that field'],
  ])('%j fails, and no argument is dropped', async (args, cause) => {
    const chat = await createSmallChat();
    expect(await chat.call('queryFeatures', args, { request: 'All places' })).toContain(cause);
    expect(chat.getLastCall().status).toBe('failed');
  });

  it.each(['Ring', 'zones'])('within %j applies whatever the request says', async (within) => {
    const chat = await createSmallChat();
    const args = { ...places, within };
    const result = await chat.call('queryFeatures', args, { request: 'count the downtown ones' });
    expect(result).toContain('Found 4 features');
  });

  it.each(['count the downtown cafes', 'Sum the seats', 'kahviloita keskustassa'])(
    'every argument is offered for %j',
    async (request) => {
      const chat = await createSmallChat();
      await chat.call('listLayers', {}, { request });
      const { properties } = chat.model.requests[0].tools.find(
        ({ name }) => name === 'getStatistics',
      ).parameters;
      expect(Object.keys(properties)).toEqual(
        expect.arrayContaining(['where', 'within', 'meters', 'groupBy']),
      );
      expect(properties.fieldName.enum).toEqual(['name', 'kind', 'seats']);
    },
  );

  it('minutes given as meters are an error when no shared area has that time', async () => {
    const chat = await createSmallChat();
    const args = { ...places, within: 'Far Inn', meters: 6 };
    const request = 'Places a 6-minute walk from the Far Inn';
    expect(await chat.call('queryFeatures', args, { request })).toContain('in minutes');
  });

  it.each([
    [{ within: 'Far Inn', meters: 6 }, 'Places a 6-minute walk from the Far Inn'],
    [{ within: 'that area' }, 'Places in that area'],
  ])('%j becomes the shared area, with a warning', async (args, request) => {
    const resource = {
      kind: 'polygon',
      description: '6-minute walk from Far Inn',
      payload: { rings: [square(10.02, 50.01, 0.002).reverse()], spatialReference: { wkid: 4326 } },
    };
    const attachments = [{ type: 'resource', name: 'area', resource }];
    const chat = await createSmallChat();
    const result = await chat.call(
      'queryFeatures',
      { ...places, ...args },
      { request, attachments },
    );
    expect(result).toContain('Found 1 feature');
    expect(chat.getLastCall().warnings).toMatchObject([{ code: 'area-substituted' }]);
  });
});
