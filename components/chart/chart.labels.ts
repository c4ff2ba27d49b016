export default {
  chartLabel: 'Label',
  chartValue: 'Value',
  chartShowData: 'Show the data',
  chartSummary: 'Line chart from {first} to {last}. Lowest: {low}. Highest: {high}.',
  chartEmpty: 'This chart has no values to show.',
  chartTooLarge: 'This chart has {count} points, and the limit is {limit}.',
};
