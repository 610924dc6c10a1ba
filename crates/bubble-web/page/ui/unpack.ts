/** Decodes data that bundle.mjs has gzipped and encoded in base 85. */
export async function unpack(packed: string): Promise<ArrayBuffer> {
  const padding = (5 - (packed.length % 5)) % 5;
  const text = packed + "~".repeat(padding);
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let group = 0; 5 * group < text.length; group++) {
    let word = 0;
    for (let index = 5 * group; index < 5 * group + 5; index++) {
      // The digits are the characters from "(" to "~", except for "<" (60) and "\" (92).
      const code = text.charCodeAt(index);
      word = 85 * word + code - 40 - Number(code > 60) - Number(code > 92);
    }
    words.setUint32(4 * group, word);
  }
  const bytes = new Uint8Array(words.buffer, 0, words.byteLength - padding);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
