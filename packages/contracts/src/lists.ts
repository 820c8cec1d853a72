import * as z from 'zod';

const REPORTED_ITEMS = 20;

/**
 * A list whose only limit is the size of the body. zod would report every bad item, and a body can
 * hold millions, so an invalid list is cut off after as many errors as a response can show.
 */
export function unlimitedList<Item extends z.ZodType>(
  item: Item,
  mostItems = Number.MAX_SAFE_INTEGER,
): z.ZodType<z.output<Item>[], z.input<Item>[]> {
  function cutAfterBadItems(input: z.input<Item>[]): unknown {
    if (!Array.isArray(input)) return input;
    if (input.length > mostItems) return input.slice(0, mostItems + 1);
    let badItems = 0;
    for (const [place, given] of input.entries()) {
      if (!z.validate(item, given)) badItems += 1;
      if (badItems === REPORTED_ITEMS) return input.slice(0, place + 1);
    }
    return input;
  }
  return z.preprocess(cutAfterBadItems, z.array(item).max(mostItems));
}
