// Changed copies of a list.

/** `list` with or without `item`. */
export const toggled = <Item>(list: Item[], item: Item, isIn: boolean): Item[] =>
  isIn ? [...list, item] : list.filter((other) => other !== item);

/** `list` with the item at `at` one place earlier. */
export const movedUp = <Item>(list: Item[], at: number): Item[] =>
  list.toSpliced(at - 1, 2, ...list.slice(at - 1, at + 1).reverse());
