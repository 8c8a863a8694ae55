/** Wordings by code. One with parameters is a function of them. */
type Catalogue = Record<string, string | ((parameters: never) => string)>;

/** A code of the catalogue, with the parameters that its wording takes. */
export type ReasonIn<Wordings extends Catalogue> =
  | { code: { [Code in keyof Wordings]: Wordings[Code] extends string ? Code : never }[keyof Wordings] }
  | {
      [Code in keyof Wordings]: Wordings[Code] extends (parameters: infer Values) => string
        ? { code: Code } & Values
        : never;
    }[keyof Wordings];

/** Made when first needed: it takes a twentieth of a command's start. */
let conjunction: Intl.ListFormat | undefined;

/** "a, b and c". */
export function listed(items: string[]): string {
  return (conjunction ??= new Intl.ListFormat('en-GB')).format(items);
}

export function wordsIn<Wordings extends Catalogue>(wordings: Wordings, reason: ReasonIn<Wordings>): string {
  const wording = wordings[reason.code];
  return typeof wording === 'string' ? wording : wording(reason as never);
}
