// Draws random numbers from a seed, so that a link or a test gives the same ones.

const MODULUS = 2 ** 31 - 1;

/** Returns Park and Miller's generator of numbers between 0 and 1. */
export function uniforms(seed) {
  let state = (seed * 2654435761 + 1) % MODULUS || 1;
  return () => {
    state = (state * 48271) % MODULUS;
    return state / MODULUS;
  };
}

/** Returns a generator of numbers from the standard bell curve, by Box and Muller's method. */
export function normals(seed) {
  const uniform = uniforms(seed);
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
