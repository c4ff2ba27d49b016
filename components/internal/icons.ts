export const sparkleIcon =
  'M11 4l1.9 5.6L18.5 11.5l-5.6 1.9L11 19l-1.9-5.6L3.5 11.5l5.6-1.9zM19 3v4M17 5h4';
export const closeIcon = 'M6 6l12 12M18 6L6 18';
export const plusIcon = 'M12 5v14M5 12h14';
export const historyIcon = 'M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2';
export const microphoneIcon = 'M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zm-3 5a6 6 0 0 0 12 0m-6 6v4';
