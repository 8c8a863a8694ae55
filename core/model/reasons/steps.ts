import { wordsIn, type ReasonIn } from './catalogue.ts';

/** The first file's name, and how many files, shots or groups the step was about. */
export interface Subject {
  name: string;
  count: number;
}

const some = ({ name, count }: Subject, noun: string): string =>
  count === 1 ? name : `${count.toLocaleString('en')} ${noun}s`;
const groups = (subject: Subject): string => some({ ...subject, name: `the group of ${subject.name}` }, 'group');

/** What a step did. Each wording follows the word "Undo". */
const STEPS = {
  keep: (subject: Subject) => `keeping ${some(subject, 'file')}`,
  remove: (subject: Subject) => `marking ${some(subject, 'file')}`,
  reject: (subject: Subject) => `rejecting ${some(subject, 'shot')}`,
  reset: (subject: Subject) => `resetting ${some(subject, 'file')}`,
  keeper: (subject: Subject) => `making ${some(subject, 'file')} the keeper`,
  'keep-only': ({ name }: Subject) => `keeping only ${name}`,
  accept: (subject: Subject) => `accepting the suggestions for ${groups(subject)}`,
  'keep-all': (subject: Subject) => `keeping all in ${groups(subject)}`,
  'keep-sharpest': (subject: Subject) => `keeping the sharpest in ${groups(subject)}`,
  'prefer-folder': (subject: Subject) => `preferring a folder for ${groups(subject)}`,
  'start-over': (subject: Subject) => `starting over with ${groups(subject)}`,
  dismiss: ({ name }: Subject) => `breaking up the group of ${name}`,
  'take-out': ({ name }: Subject) => `taking ${name} out of its group`,
  undismiss: ({ name }: Subject) => `letting ${name} be grouped again`,
};

export type StepAction = ReasonIn<typeof STEPS>;

export function stepWords(action: StepAction): string {
  return wordsIn(STEPS, action);
}
