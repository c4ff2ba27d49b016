export default {
  featureListUnnamed: 'Unnamed',
  featureListPart: '{shown} of {total}',
  featureListMore: 'Show {count} more',
};
