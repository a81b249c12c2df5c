// Every face's weight on one eigenface, as [axis title, weights]. `files.py` writes them.

const PER_FILE = 32;
const loaded = new WeakMap();

export async function column(set, i) {
  if (!loaded.has(set)) loaded.set(set, []);
  const [files, number] = [loaded.get(set), Math.floor(i / PER_FILE)];
  files[number] ??= set.file(`columns-${number}.json`);
  return (await files[number])[i % PER_FILE];
}
