import type { ExpressionSpecification as Expression, LayerSpecification } from 'maplibre-gl';
import type { Palette } from './palettes.js';

/** With no glyph server, MapLibre draws with the page's fonts, and reads the style from the first name. */
const getFontStack = (style: string) => [`Inter ${style}`, 'Inter Variable'];

const isOneOf = (field: string, values: string): Expression => [
  'in',
  ['get', field],
  ['literal', values.split(' ')],
];
const isAvenue = isOneOf(
  'highway',
  'trunk trunk_link primary primary_link secondary secondary_link',
);
const isPath = isOneOf('highway', 'footway path steps cycleway track');
const isRoad: Expression = ['all', ['has', 'highway'], ['!', isPath]];

function createStreetWidth(casing: number): Expression {
  const byClass = (avenue: number, tertiary: number, street: number): Expression => [
    '+',
    casing,
    [
      'case',
      isAvenue,
      avenue,
      isOneOf('highway', 'tertiary'),
      tertiary,
      isOneOf('highway', 'service'),
      street / 2,
      street,
    ],
  ];
  return [
    'interpolate',
    ['exponential', 1.7],
    ['zoom'],
    12,
    byClass(1.8, 1, 0.5),
    15,
    byClass(7, 5, 3.5),
    18,
    byClass(34, 26, 20),
  ];
}

/** Excludes a layer from the assistant's catalog. */
const basemapMetadata = { assistant: false };

function createGroundLayers(colors: Palette): LayerSpecification[] {
  const createFillLayer = (
    kind: 'water' | 'land' | 'sand' | 'park' | 'building',
  ): LayerSpecification => ({
    id: `backdrop-${kind}`,
    type: 'fill',
    source: 'backdrop',
    metadata: basemapMetadata,
    filter: isOneOf('kind', kind),
    paint: { 'fill-color': colors[kind] },
  });
  return [
    { id: 'land', type: 'background', paint: { 'background-color': colors.land } },
    {
      id: 'river',
      type: 'fill',
      source: 'water',
      metadata: basemapMetadata,
      paint: { 'fill-color': colors.water },
    },
    ...(['land', 'sand', 'park', 'water', 'building'] as const).map(createFillLayer),
    {
      id: 'piers',
      type: 'line',
      source: 'backdrop',
      metadata: basemapMetadata,
      filter: isOneOf('kind', 'pier'),
      paint: { 'line-color': colors.land, 'line-width': createStreetWidth(0) },
    },
  ];
}

function createRoadLayers(colors: Palette): LayerSpecification[] {
  const createStrokeLayers = (id: string, filter: Expression, color: string, casing: number) =>
    ['backdrop', 'streets'].map((source): LayerSpecification => ({
      id: `${source}-${id}`,
      type: 'line',
      source,
      metadata: source === 'backdrop' ? basemapMetadata : { title: 'Streets' },
      filter,
      layout: { 'line-cap': 'round', 'line-join': 'round' },
      paint: { 'line-color': color, 'line-width': createStreetWidth(casing) },
    }));
  return [
    {
      id: 'paths',
      type: 'line',
      source: 'streets',
      minzoom: 14.5,
      filter: isPath,
      paint: { 'line-color': colors.path, 'line-dasharray': [2, 2] },
    },
    ...createStrokeLayers('casing', isRoad, colors.casing, 1),
    ...createStrokeLayers('road', isRoad, colors.street, 0),
    ...createStrokeLayers('avenue-casing', isAvenue, colors.avenueCasing, 1.2),
    ...createStrokeLayers('avenue', isAvenue, colors.avenue, 0),
  ];
}

function createAmenityLayer(colors: Palette): LayerSpecification {
  const isAmenity = (values: string) => isOneOf('amenity', values);
  return {
    id: 'amenities',
    type: 'circle',
    source: 'amenities',
    metadata: { title: 'Amenities' },
    paint: {
      'circle-radius': ['interpolate', ['linear'], ['zoom'], 12, 1, 14, 1.8, 17, 4.5],
      'circle-color': [
        'case',
        isAmenity('hospital clinic pharmacy dentist doctors'),
        colors.health,
        isAmenity('school university college kindergarten library theatre'),
        colors.learning,
        isAmenity('restaurant cafe bar pub fast_food ice_cream'),
        colors.food,
        colors.service,
      ],
    },
  };
}

function createLabelLayers(colors: Palette): LayerSpecification[] {
  type Symbols = Extract<LayerSpecification, { type: 'symbol' }>;
  const createLabelLayer = (id: string, source: string, rest: Partial<Symbols>): Symbols => ({
    id,
    type: 'symbol',
    source,
    ...(source !== 'streets' && source !== 'amenities' && { metadata: basemapMetadata }),
    ...rest,
    layout: {
      'text-field': ['get', 'name'],
      'text-font': getFontStack('Medium'),
      'text-size': 11,
      ...rest.layout,
    },
    paint: {
      'text-color': colors.label,
      'text-halo-color': colors.land,
      'text-halo-width': 1.4,
      ...rest.paint,
    },
  });
  const alongLine = { 'symbol-placement': 'line', 'symbol-spacing': 400 } as const;
  // Clear of any marker that the assistant puts on the point.
  const underPoint: Symbols['layout'] = {
    'text-anchor': 'top',
    'text-offset': [0, 0.9],
    'text-max-width': 8,
  };
  const prominent = { ...underPoint, 'text-font': getFontStack('Semibold'), 'text-padding': 8 };
  // When labels collide, the later layer wins.
  return [
    createLabelLayer('amenity-names', 'amenities', { minzoom: 16, layout: underPoint }),
    createLabelLayer('street-names', 'streets', {
      minzoom: 14.5,
      filter: ['!', isAvenue],
      layout: alongLine,
    }),
    createLabelLayer('avenue-names', 'streets', {
      minzoom: 13,
      filter: isAvenue,
      layout: alongLine,
    }),
    createLabelLayer('sights', 'landmarks', {
      minzoom: 14.5,
      filter: [
        'any',
        isOneOf('kind', 'park attraction beach stadium'),
        ['==', ['slice', ['get', 'name'], 0, 6], 'Plaza '],
      ],
      layout: prominent,
    }),
    createLabelLayer('institutions', 'amenities', {
      minzoom: 14.5,
      filter: isOneOf('amenity', 'hospital theatre school townhall bus_station marketplace'),
      layout: prominent,
    }),
    createLabelLayer('districts', 'landmarks', {
      maxzoom: 15.5,
      filter: isOneOf('kind', 'neighbourhood'),
      layout: {
        'text-font': getFontStack('Semibold'),
        'text-size': ['interpolate', ['linear'], ['zoom'], 12, 9, 14, 12],
        'text-transform': 'uppercase',
        'text-letter-spacing': 0.12,
        'text-max-width': 7,
      },
      paint: { 'text-color': colors.district, 'text-halo-width': 2 },
    }),
    createLabelLayer('water-names', 'water-names', {
      minzoom: 12.8,
      layout: { 'text-font': getFontStack('Italic'), 'text-size': 15, 'text-letter-spacing': 0.14 },
      paint: { 'text-color': colors.waterLabel, 'text-halo-width': 0 },
    }),
  ];
}

export const createMapLayers = (colors: Palette): LayerSpecification[] => [
  ...createGroundLayers(colors),
  ...createRoadLayers(colors),
  createAmenityLayer(colors),
  ...createLabelLayers(colors),
];
