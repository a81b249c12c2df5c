// Random numbers from a seed, so that a link or a test gives the same ones.

/** Box and Muller's method on Park and Miller's generator. */
export function normals(seed) {
  const MODULUS = 2 ** 31 - 1;
  let state = (seed * 2654435761 + 1) % MODULUS || 1;
  const uniform = () => {
    state = (state * 48271) % MODULUS;
    return state / MODULUS;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
