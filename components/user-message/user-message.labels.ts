export default { editMessage: 'Edit', editField: 'Edit your message', editSend: 'Resend' };
