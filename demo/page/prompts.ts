/** What the chat suggests. */
export const suggestedPrompts = [
  'Which schools are within a 10-minute walk of Hospital Maciel?',
  'Where is Teatro Solís?',
  'Driving directions from Hospital Maciel to Palacio Legislativo',
];

/** The four examples, each with its directory and a sample request. */
export const examples = [
  {
    directory: 'service-areas',
    title: 'Service areas',
    summary: 'How far the streets take you.',
    prompt: 'Show the 5, 10 and 15 minute walking areas around Plaza Independencia',
  },
  {
    directory: 'directions',
    title: 'Directions',
    summary: 'Steps that light up on the map.',
    prompt: 'Walking directions from Teatro Solís to Plaza Zabala',
  },
  {
    directory: 'maintenance-report',
    title: 'Maintenance report',
    summary: 'The model drafts it, and you edit it.',
    prompt: 'Report a broken street light at Plaza Zabala',
  },
  {
    directory: 'map-export',
    title: 'Map export',
    summary: 'A form, an approval, then a file.',
    prompt: 'Export the map as a PDF',
  },
];
