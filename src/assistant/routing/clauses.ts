import { tokenizeWords } from '../../utils/words.js';

/** A list such as "5, 10 and 15", whose separators do not delimit clauses. */
const numberList = /\d(?:,? (?:\p{L}{1,3} )?\d+)+/gu;
const conjunction =
  /\s(and|then|also|plus|y|e|luego|después|et|puis|und|dann|danach|depois|ensuite|poi|и|затем|ثم)\s|&|然后|然後|并且|接着|そして|それから|그리고/iu;
const punctuation = /[.;!?,]\s|[\n，。；、]/u;

/** Whether `request` may contain tasks for several agents. One word, such as "please", is not a clause. */
export function hasSeveralClauses(request: string): boolean {
  const text = request.replace(numberList, '0');
  return (
    conjunction.test(text) ||
    text.split(punctuation).filter((part) => tokenizeWords(part).length > 1).length > 1
  );
}
