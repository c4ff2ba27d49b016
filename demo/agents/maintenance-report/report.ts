export const categories = [
  'pavement',
  'lighting',
  'waste',
  'water',
  'trees',
  'signs',
  'graffiti',
  'other',
];
export const priorities = ['low', 'normal', 'urgent'];

export type Report = { place: string; category: string; priority: string; description: string };

export const reportSchema = {
  type: 'object',
  properties: {
    description: { type: 'string', minLength: 1, maxLength: 300 },
    place: { type: 'string', minLength: 1, description: 'Name of the place or street' },
    category: { type: 'string', enum: categories },
    priority: { type: 'string', enum: priorities },
  },
  required: ['description', 'place', 'category', 'priority'],
};
