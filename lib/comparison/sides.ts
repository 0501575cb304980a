export const SIDES = ['a', 'b'] as const;
export type Side = (typeof SIDES)[number];
export type Pair<Value> = Record<Side, Value>;

export const pairOf = <Value>(make: (side: Side) => Value): Pair<Value> => ({ a: make('a'), b: make('b') });

/** In place of a version: the case's budgets and policies, with none of its prompt's text. */
export const PLAIN_TEXT = ':plain';
