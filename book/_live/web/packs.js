// The runtime's files, in gzipped packs that assemble/packs.py makes. A pack's name holds its hash.

const CACHE = `golearn ${new URL(".", location.href).pathname}`;

// The browser's own store, if it offers one: it does not on plain http.
async function openCache() {
  try {
    return await caches.open(CACHE);
  } catch {
    return null;
  }
}

// The bytes stay in one array: a Blob would be copied to another process and back.
async function read(response, size, report) {
  if (!response.ok) throw new Error(`the site answered ${response.status}`);
  const bytes = new Uint8Array(size);
  let length = 0;
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    if (length + part.value.length > size) throw new Error("the site sent the wrong file");
    bytes.set(part.value, length);
    length += part.value.length;
    report(part.value.length);
  }
  if (length < size) throw new Error("the download was cut short");
  return bytes;
}

async function fetchPack(pack, cache, report) {
  const kept = await cache?.match(pack.file);
  try {
    const packed = await read(kept ?? (await fetch(pack.file)), pack.size, report);
    const unpacking = new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
    const bytes = await new Response(unpacking).arrayBuffer();
    if (!kept) await cache?.put(pack.file, new Response(packed)).catch(() => {}); // no room is no harm
    return new Uint8Array(bytes);
  } catch (error) {
    await cache?.delete(pack.file);
    throw error;
  }
}

// The contents of these packs, by name. `report` hears how many bytes of how many are here.
export async function fetchPacks(packs, report) {
  const cache = await openCache();
  const total = Object.values(packs).reduce((sum, pack) => sum + pack.size, 0);
  let done = 0;
  const one = async ([name, pack]) => [name, await fetchPack(pack, cache, (bytes) => report((done += bytes), total))];
  const contents = Object.fromEntries(await Promise.all(Object.entries(packs).map(one)));
  for (const request of (await cache?.keys()) ?? []) {
    const isOurs = Object.values(packs).some((pack) => request.url.endsWith(pack.file));
    if (!isOurs) await cache.delete(request); // an earlier edition's
  }
  return contents;
}

// A file's bytes, fetched while Python waits.
export function fetchNow(file) {
  const request = new XMLHttpRequest();
  request.open("GET", file, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`the site answered ${request.status}`);
  return new Uint8Array(request.response);
}
