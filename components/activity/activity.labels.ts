export default {
  activityReasoning: 'Reasoning',
  callFailed: 'Failed',
  callUnknown: 'Outcome unknown',
};
