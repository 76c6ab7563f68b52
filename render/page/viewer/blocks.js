// Unpacks the blocks that render/page/page_blocks.c wrote into the page.

/** @param {string} base64 */
async function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @returns {Promise<Record<string, Uint8Array>>} */
export async function readBlocks() {
  const blocks = [...document.querySelectorAll('script[data-block]')];
  return Object.fromEntries(
    await Promise.all(
      blocks.map(async (block) => [block.getAttribute('data-block'), await inflate(block.textContent)]),
    ),
  );
}
