// What the window tells and asks the user: passing notices, questions, and the files that an action left alone.
import type { Refusal } from './api.ts';

export interface Notice {
  text: string;
  failed?: boolean;
  undoable?: boolean;
}

export interface Question {
  title: string;
  text: string;
  /** The label of the button that goes ahead. Without one there is only something to read. */
  action?: string;
  files?: Pick<Refusal, 'path' | 'reason'>[];
}

const SHOWN_MS = 7000;

class Notices {
  current = $state.raw<Notice>();
  question = $state.raw<Question & { answer(yes: boolean): void }>();
  #timer = 0;

  /** A failure stays until it is closed or replaced. */
  show(notice: Notice | undefined): void {
    clearTimeout(this.#timer);
    this.current = notice;
    if (notice && !notice.failed) this.#timer = window.setTimeout(() => this.show(undefined), SHOWN_MS);
  }

  ask(question: Question): Promise<boolean> {
    return new Promise((resolve) => {
      const answer = (yes: boolean): void => {
        this.question = undefined;
        resolve(yes);
      };
      this.question = { ...question, answer };
    });
  }
}

export const notices = new Notices();
