// The key of a warning is `warning` and its code in PascalCase: `warningValuesNotNumeric`.
export default {
  warningsHeading: { one: 'Warning', other: 'Warnings' },

  warningBoundingBoxUsed: 'The outline of {name} is unknown, so a rectangle around it was used.',
  warningDistanceFromCenter:
    'The outline of {name} is unknown, so the distance is from its centre.',
  warningInvalidGeometry: {
    one: '{count} feature of {name} has no valid location and was left out.',
    other: '{count} features of {name} have no valid location and were left out.',
  },
  warningFeaturesCrossBoundary: {
    one: '{count} feature extends outside the area and is included whole.',
    other: '{count} features extend outside the area and are included whole.',
  },
  warningHiddenFeaturesIncluded: {
    one: 'Includes {count} feature that is hidden on the map.',
    other: 'Includes {count} features that are hidden on the map.',
  },
  warningValuesNotNumeric: {
    one: '{count} value of {field} is not a number and was treated as missing.',
    other: '{count} values of {field} are not numbers and were treated as missing.',
  },
  warningValuesNotDates: {
    one: '{count} value of {field} is not a date and was treated as missing.',
    other: '{count} values of {field} are not dates and were treated as missing.',
  },
  warningValuesNotBoolean: {
    one: '{count} value of {field} is not yes or no and was treated as missing.',
    other: '{count} values of {field} are not yes or no and were treated as missing.',
  },
  warningDecimalSeparatorAssumed:
    'In {field}, a point was read as the decimal separator and a comma as the thousands separator.',
  warningUnitAssumed: 'Values of {field} that have no unit were read as {unit}.',
  warningValueNotFound: 'No feature has “{value}” in {field}.',
  warningFieldSubstituted: 'There is no field {requested}, so {field} was used.',
  warningTiesOmitted: 'Other features have the same value as the last one listed.',
  warningAreaSubstituted: 'The area “{name}” was used.',
  warningGeometryRepaired: {
    one: '{count} invalid polygon of {name} was repaired.',
    other: '{count} invalid polygons of {name} were repaired.',
  },
  warningRowsTruncated: 'Only the first {count} of {total} rows are included.',
  warningDrawingTruncated: 'Only the first {count} rows are drawn on the map.',
  warningInterruptExpired: 'The request expired, so it was cancelled.',
  warningLayerFiltered: 'Features of {name} that are hidden on the map were also searched.',
  warningLayerIncomplete: 'Only the loaded part of {name} was searched.',
  warningRowsNotLocated: {
    one: '{count} row of {name} has no valid location.',
    other: '{count} rows of {name} have no valid location.',
  },
  warningTitleRowsSkipped: {
    one: '{count} row above the column names of {name} was skipped.',
    other: '{count} rows above the column names of {name} were skipped.',
  },
  warningTotalRowSkipped: 'The last row of {name} is a total and was skipped.',
  warningCrsAssumed: '{name} states no coordinate system, so longitude and latitude were assumed.',
  warningDatumShiftUnknown:
    'Positions in {name} may be off by hundreds of metres, because its datum could not be converted.',
  warningContentSkipped: 'This content is not supported and was skipped: {content}',
  warningAttributesMissing: '{name}.dbf is missing, so the features have no attributes.',
  warningIntegersRounded: 'Very large numbers in {field} were rounded.',
};
