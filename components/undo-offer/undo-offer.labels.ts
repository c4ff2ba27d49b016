export default {
  leaveQuestion: 'This conversation changed the map. Undo those changes first?',
};
