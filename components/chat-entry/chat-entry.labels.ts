export default {
  entryLabel: 'Message',
  entryPlaceholder: 'Ask a question',
  entrySend: 'Send',
  entryStop: 'Stop',
  entryAttach: 'Attach files',
  entryMapPicture: 'Attach a picture of the map',
  entryDictate: 'Dictate',
};
