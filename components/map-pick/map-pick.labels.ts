export default {
  mapPickPoint: 'Click a spot on the map, or type a name or a longitude and latitude.',
  mapPickFeature: 'Click a feature on the map, or type its name.',
  mapPickFind: 'Find',
  mapPickCenter: 'Use the map centre',
  mapPickNothing: 'Nothing was found.',
  mapPickMatches: 'Matches',
  mapPickChosen: 'Picked: {place}',
  mapPickCoordinates: 'longitude {longitude}, latitude {latitude}',
  mapPickConfirm: 'Use this',
  promptDecline: 'Decline',
};
