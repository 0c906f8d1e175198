import { at, distinct, mean, minBy } from '../../base/collections.js';
import { type Cut, compileCut } from '../../filter/cut.js';
import { fitsShape, outlineOf, shapeOf } from '../../filter/shape.js';
import { textKey } from '../../text/spaces.js';
import { someExamples } from '../samples.js';
import {
  type CutExample,
  candidateCuts,
  candidateSplits,
  ownWords,
  type PricedCut,
  splitAround,
} from './candidates.js';

/** What a cut gains where its values on unmarked lookalikes have the examples' shape, outline, and following outline. */
const GAINS = { shape: 2, outline: 0.8, sequel: 1.2 };

/** The outline of what follows a value, which is much the same wherever the cut is right. */
function sequelOf(text: string, value: string): string | undefined {
  return outlineOf(text.slice(text.indexOf(value) + value.length).slice(0, 4))?.slice(0, 3);
}

/** The sturdiest cut that gives every example's values, judged also on the texts of unmarked lookalikes. */
export function learnCut(
  examples: readonly CutExample[],
  lookalikes: readonly string[],
  mayBeList: boolean,
): Cut | undefined {
  const parts = examples.filter(({ text, values }) => values.length > 1 || textKey(text) !== textKey(at(values, 0)));
  if (!parts.length) return {};
  const candidates = someExamples(parts).flatMap((example): PricedCut[] => {
    const around = splitAround(example.text, at(example.values, 0));
    return [...(mayBeList ? candidateSplits(example) : []), ...(around ? candidateCuts(around) : [])];
  });
  const values = examples.flatMap((example) => example.values);
  const [shape, outlines] = [shapeOf(values), distinct(values.map(outlineOf))];
  const sequels = examples.map(({ text, values: own }) => sequelOf(text, at(own, 0)));
  const gain = (text: string, found: string | undefined): number =>
    found && fitsShape(found, shape)
      ? GAINS.shape +
        GAINS.outline * Number(outlines.includes(outlineOf(found))) +
        GAINS.sequel * Number(sequels.includes(sequelOf(text, found)))
      : 0;
  const fitting = candidates
    .map((candidate) => ({ ...candidate, apply: compileCut(candidate) }))
    .filter(({ apply }) =>
      examples.every((example) =>
        example.values.every((value) => apply(example.text).map(textKey).includes(textKey(value))),
      ),
    );
  const best = minBy(fitting, ({ cost, apply }) => cost - mean(lookalikes.map((text) => gain(text, apply(text)[0]))));
  const [only] = parts;
  if (best || examples.length > 1 || only?.values.length !== 1) return best && { cut: best.cut, split: best.split };
  return { cut: ownWords(splitAround(only.text, at(only.values, 0))?.value ?? '') };
}
