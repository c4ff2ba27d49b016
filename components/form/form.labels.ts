export default {
  formOptional: 'optional',
  formChoose: 'Choose…',
  formNone: 'None',
  formItem: '{name} {number}',
  formAdd: 'Add',
  formAddTo: 'Add: {name}',
  formRemove: 'Remove {name}',
  formValue: 'Value',
  formBadJson: 'This is not valid JSON.',
  formBadNumber: 'This number has too many digits to be kept exactly.',
};
