// In a page that is one file, this answers every request from the files that are packed in it.

globalThis.fetch = async (address) => {
  const packed = document.getElementById(new URL(String(address), document.baseURI).href);
  if (!packed) return new Response(null, { status: 404 });
  const text = atob(packed.textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(bytes);
};
