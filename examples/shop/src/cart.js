/** @type {(items: { cents: number, count: number }[]) => number} */
export const total = (items) => items.reduce((sum, { cents, count }) => sum + cents * count, 0);
