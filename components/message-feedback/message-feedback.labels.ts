export default { feedbackGood: 'Good answer', feedbackBad: 'Bad answer' };
