// Replays store these hashes, so no function here may ever give another result.

/** Folds a word into a hash. It is a bijection in either argument, so one changed word always shows. */
export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return ((product ^ (product >>> 15)) + 0x7f4a7c15) | 0;
}

export function hashText(text: string): number {
  let hash = text.length;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

/** Four lanes, so that the processor overlaps the multiplications. */
export function hashWords(words: Int32Array): number {
  const length = words.length;
  let a = length;
  let b = 1;
  let c = 2;
  let d = 3;
  let i = 0;
  for (; i + 3 < length; i += 4) {
    a = mix(a, words[i]);
    b = mix(b, words[i + 1]);
    c = mix(c, words[i + 2]);
    d = mix(d, words[i + 3]);
  }
  for (; i < length; i++) a = mix(a, words[i]);
  return mix(mix(mix(mix(0, a), b), c), d);
}

/** A hash as people see it: eight hexadecimal digits. */
export function formatHash(hash: number): string {
  return (hash >>> 0).toString(16).padStart(8, '0');
}
