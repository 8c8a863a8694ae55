import { wordsIn, type ReasonIn } from './catalogue.ts';

/** The first file's name, and how many files, shots or groups the step was about. */
export interface StepSubject {
  name: string;
  count: number;
}

const some = ({ name, count }: StepSubject, noun: string): string =>
  count === 1 ? name : `${count.toLocaleString('en')} ${noun}s`;
const groups = (subject: StepSubject): string => some({ ...subject, name: `the group of ${subject.name}` }, 'group');

/** What a step did. Each wording follows the word "Undo". */
const STEPS = {
  keep: (subject: StepSubject) => `keeping ${some(subject, 'file')}`,
  remove: (subject: StepSubject) => `marking ${some(subject, 'file')}`,
  reject: (subject: StepSubject) => `rejecting ${some(subject, 'shot')}`,
  reset: (subject: StepSubject) => `resetting ${some(subject, 'file')}`,
  keeper: (subject: StepSubject) => `making ${some(subject, 'file')} the keeper`,
  'keep-only': ({ name }: StepSubject) => `keeping only ${name}`,
  accept: (subject: StepSubject) => `accepting the suggestions for ${groups(subject)}`,
  'keep-all': (subject: StepSubject) => `keeping all in ${groups(subject)}`,
  'keep-sharpest': (subject: StepSubject) => `keeping the sharpest in ${groups(subject)}`,
  'prefer-folder': (subject: StepSubject) => `preferring a folder for ${groups(subject)}`,
  'start-over': (subject: StepSubject) => `starting over with ${groups(subject)}`,
  dismiss: ({ name }: StepSubject) => `breaking up the group of ${name}`,
  'take-out': ({ name }: StepSubject) => `taking ${name} out of its group`,
  undismiss: ({ name }: StepSubject) => `letting ${name} be grouped again`,
};

export type StepAction = ReasonIn<typeof STEPS>;

export function stepWords(action: StepAction): string {
  return wordsIn(STEPS, action);
}
