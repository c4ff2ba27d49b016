export default {
  activitySkill: 'Skill: {skill}',
  activityArguments: 'Arguments',
  activityEditedArguments: 'Arguments, as you edited them',
  activityResult: 'Result',
  activityMilliseconds: '{time} ms',
  activitySeconds: '{time} s',
  callPending: 'Queued',
  callWaiting: 'Waiting for you',
  callRunning: 'Running',
  callDone: 'Done',
  callDeclined: 'Declined',
  callCancelled: 'Cancelled',
};
