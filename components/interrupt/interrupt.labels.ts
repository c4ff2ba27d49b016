export default {
  promptApproval: 'Approval needed',
  promptQuestion: 'Your answer is needed',
  promptReview: 'Review and submit',
  promptTool: 'Will run',
  promptApprove: 'Approve',
  promptDecline: 'Decline',
  promptYes: 'Yes',
  promptNo: 'No',
  promptSubmit: 'Submit',
  promptCancel: 'Cancel',
  promptAnswer: 'Your answer',
  promptOptions: 'Options',
  promptMore: 'More below',
  promptConfirmRestart:
    'This task cannot continue where it stopped. Starting over repeats the steps that already ran, including any changes that they made. Start over?',
  promptAmbiguousPlace: 'Several places have that name. Which one do you mean?',
  promptAllPlaces: 'All of them',
};
