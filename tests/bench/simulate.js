// Prints the table of false alarms and smallest detectable changes in docs/method.md.
import { data, filesIn, sample } from '../support/jflame.js';
import { seeded } from '../support/random.js';
import { detectionRate, effects, population } from '../support/simulation.js';

const shares = [0.02, 0.03, 0.04, 0.06, 0.08, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1];
const planted = Object.keys(effects).filter((effect) => effect !== 'none');

function smallestFound(stacks, effect, runs, random) {
  let [low, high] = [0, shares.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (detectionRate(stacks, effect, shares[middle], runs, 50, random) >= 0.8) high = middle;
    else low = middle + 1;
  }
  return low < shares.length ? `${Math.round(100 * shares[low])}%` : 'over 100%';
}

console.log(`| Profile | Runs a side | False alarms | ${planted.join(' | ')} |\n|:--|--:|--:|${'--:|'.repeat(planted.length)}`);
for (const [title, files] of [['Spring, 480 samples', filesIn(sample('spring/2cpu'), 'cpu')], ['WireMock, 1,350 samples', filesIn(data('wiremock/2cpu'))]]) {
  const stacks = population(files);
  for (const runs of [1, 3, 6]) {
    const random = seeded(`${title} ${runs}`);
    const alarms = Math.round(1000 * detectionRate(stacks, 'none', 0, runs, 1000, random));
    console.log(`| ${title} | ${runs} | ${alarms} in 1,000 | ${planted.map((effect) => smallestFound(stacks, effect, runs, random)).join(' | ')} |`);
  }
}
