export default {
  markdownCode: 'Code',
  markdownCopy: 'Copy code',
  markdownCopied: 'Copied',
  markdownCopyFailed: 'Could not copy',
  markdownTable: 'Table',
  markdownDownload: 'Download CSV',
  markdownDone: 'Done',
  markdownNotDone: 'Not done',
  markdownTooDeep: 'This is nested more than {limit} levels deep, so it is shown as plain text.',
  markdownTooLong: 'This answer is too long to format, so the rest is shown as plain text.',
};
