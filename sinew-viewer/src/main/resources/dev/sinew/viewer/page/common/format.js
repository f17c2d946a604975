// Numbers as people read them.

/** @param {number} count */
export const whole = (count) => count.toLocaleString('en');

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} share */
export const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;

/**
 * With a k or an M.
 * @param {number} value
 * @param {string} unit
 */
export function scaled(value, unit) {
  if (value < 1e3) {
    return `${Number(value.toPrecision(3))} ${unit}`;
  }
  return value < 999_950 ? `${(value / 1e3).toFixed(1)} k${unit}` : `${(value / 1e6).toFixed(2)} M${unit}`;
}

/**
 * The hex digits of each slot's four bytes.
 * @param {string} snapshot
 */
export const slotWords = (snapshot) => snapshot.match(/.{8}/g) ?? [];
