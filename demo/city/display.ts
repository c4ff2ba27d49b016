import {
  drawOnMap,
  geoJsonToResource,
  sendUXSuggestion,
  type DrawStyle,
  type FeatureListData,
  type RunConfig,
} from 'assistant-shell';
import type { Feature, Geometry, Point } from 'geojson';
import type { Place } from './gazetteer.js';

const markerColors = { place: '#e5484d', result: '#2f6fed', alert: '#e08600', muted: '#8a94a6' };

const toPoint = ({ position }: Place): Point => ({ type: 'Point', coordinates: position });

export const createMarker = (place: Place, role: keyof typeof markerColors = 'place'): Feature => ({
  type: 'Feature',
  geometry: toPoint(place),
  properties: { name: place.name, color: markerColors[role] },
});

/** Draws and frames the features, replacing the previous drawing with this id. Undo reverts it. */
export const drawFeatures = (
  id: string,
  features: Feature[],
  config?: RunConfig,
  style?: DrawStyle,
) => drawOnMap({ type: 'FeatureCollection', features }, config, { id, ...style });

/** Shows places as a list in the reply, linked to the map. */
export function listPlaces(
  title: string,
  places: (Place & { detail: string })[],
  config?: RunConfig,
) {
  const data: FeatureListData = {
    title,
    total: places.length,
    features: places.map((place) => ({
      label: place.name,
      detail: place.detail,
      geometry: toPoint(place),
    })),
  };
  return sendUXSuggestion({ type: 'feature-list', data }, config);
}

/** The part of a tool's artifact that lets other agents build on a place and on shapes around it. */
export async function createSharedArtifact(
  place: Place,
  shapes: { geometry: Geometry; description: string }[] = [],
) {
  const [x, y] = place.position;
  const all = [{ geometry: toPoint(place), description: place.name }, ...shapes];
  return {
    sharedStatePatch: { lastResolvedLocation: { value: { location: { x, y } } } },
    sharedResourceAdditions: await Promise.all(
      all.map(({ geometry, description }) => geoJsonToResource(geometry, description)),
    ),
  };
}
