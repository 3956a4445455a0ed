// The arithmetic of a killer's cage: which digits can still help to make its sum.

/**
 * Return the digits that are in some combination which completes a cage. Nothing outside the cage is looked at.
 *
 * @param {number} sum
 * @param {number[]} held The digit in each of the cage's cells, or 0 for an empty one.
 * @param {number[]} digits All the digits of the puzzle, from the lowest.
 */
export function listCageDigits(sum, held, digits) {
  const unused = digits.filter((digit) => !held.includes(digit));
  const left = held.reduce((rest, digit) => rest - digit, sum);
  return [...new Set(listCombinations(left, held.filter((digit) => !digit).length, unused).flat())];
}

/**
 * Return every choice of `count` different digits that add up to a sum.
 *
 * @param {number} sum
 * @param {number} count
 * @param {number[]} digits
 * @returns {number[][]}
 */
function listCombinations(sum, count, digits) {
  if (!count) return sum ? [] : [[]];
  return digits.flatMap((digit, index) => {
    if (digit > sum) return [];
    return listCombinations(sum - digit, count - 1, digits.slice(index + 1)).map((rest) => [digit, ...rest]);
  });
}
