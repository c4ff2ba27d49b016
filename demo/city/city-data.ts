import type { FeatureCollection, LineString, Point, Polygon } from 'geojson';
import type { StreetTags } from './street-network.js';

export interface CityData {
  streets: FeatureCollection<LineString, StreetTags>;
  amenities: FeatureCollection<Point, { name?: string; amenity: string }>;
  landmarks: FeatureCollection<Point, { name: string; kind: string }>;
  water: FeatureCollection<Polygon>;
}
