import { askPerson, type RunConfig } from 'assistant-shell';
import type { City } from './city.js';
import type { Place } from './gazetteer.js';

const maxChoiceCount = 6;
const noneOfThese = 'None of these';

/** A point that an agent shared earlier, which the model may pass by its id. */
function findSharedPoint(id: string, config?: RunConfig): Place | undefined {
  const { sharedResources = [] } = config?.state?.agentExecutionContext ?? {};
  const shared = sharedResources.find(
    (resource) => resource.id === id && resource.kind === 'point',
  );
  if (!shared) return undefined;
  const { x, y } = shared.payload as { x: number; y: number };
  return { name: shared.description, kind: 'point', position: [x, y] };
}

/** Resolves `query` to a place, and asks the user to choose if it is ambiguous. */
export async function resolvePlace(
  { gazetteer }: City,
  query: string,
  config?: RunConfig,
): Promise<Place | undefined> {
  const shared = findSharedPoint(query, config);
  if (shared) return shared;
  const { places, isCertain } = gazetteer.search(query);
  if (isCertain || !places.length) return places[0];

  const choices = new Map<string, Place>();
  for (const place of places.slice(0, maxChoiceCount)) {
    const { name, kind, position } = place;
    const locationSuffix = /^(street|corner)$/.test(kind)
      ? ''
      : `, by ${gazetteer.findNearestStreet(position)}`;
    choices.set(`${name} (${kind}${locationSuffix})`, place);
  }
  const countSuffix =
    places.length > maxChoiceCount ? ` These are the first of ${places.length}.` : '';
  const selectedLabel = await askPerson<string>(
    {
      id: 'which-place',
      kind: 'singleSelection',
      message: `Which place do you mean?${countSuffix}`,
      metadata: [...choices.keys(), noneOfThese],
    },
    config,
  );
  return choices.get(selectedLabel);
}

export const formatNotFound = (query: string) =>
  `No place called "${query}" was found on this map of central Montevideo.`;

/** Like `resolvePlace`, but rejects if no place matches `query`. */
export async function requirePlace(city: City, query: string, config?: RunConfig): Promise<Place> {
  const place = await resolvePlace(city, query, config);
  if (!place) throw new Error(`${formatNotFound(query)} Tell the user so.`);
  return place;
}
