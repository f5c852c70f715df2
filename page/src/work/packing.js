// Bytes as short text: gzip, and then base64.

/** @returns {Promise<string>} */
export async function pack(/** @type {string} */ text) {
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))).bytes();
  return btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
}

export function unpack(/** @type {string} */ text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
