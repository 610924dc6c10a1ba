/** Seeded whole numbers from 0 up to a limit, by Park and Miller's generator. */
export function randomBelow(seed: number): (limit: number) => number {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state;
  };
  next();
  return (limit) => next() % limit;
}
