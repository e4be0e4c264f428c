import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startServer } from '../../signaling/server.ts';

const SCRIPT = 'console.log("play");\n'.repeat(200);
let folder, server;

test.before(async () => {
  folder = mkdtempSync(join(tmpdir(), 'arcade-http-'));
  mkdirSync(join(folder, 'page/assets'), { recursive: true });
  for (const [file, text] of Object.entries({
    'page/index.html': '<!doctype html>',
    'page/sw.js': SCRIPT,
    'page/assets/main-abc123.js': SCRIPT,
    'page/.env': 'private',
    'page-private.txt': 'private',
  })) {
    writeFileSync(join(folder, file), text);
  }
  server = await startServer({ port: 0, host: '127.0.0.1', pageFolder: join(folder, 'page') });
});

test.after(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

/** Unlike fetch, this sends the path as written and leaves the body compressed. */
async function get(path, headers = {}, method = 'GET') {
  const sent = request({ host: '127.0.0.1', port: server.port, path, headers, method }).end();
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test('serves the page under a strict policy', async () => {
  const { status, headers, body } = await get('/?from=chat');
  assert.equal([status, String(body)], [200, '<!doctype html>']);
  assert.match(headers['content-type'], 'text/html');
  assert.match(headers['content-security-policy'], /^default-src 'none'; script-src 'self';/);
  assert.not.match(headers['content-security-policy'], /unsafe|\*/);
});

test('lets hashed files be cached for good, and has the rest checked each time', async () => {
  assert.match((await get('/assets/main-abc123.js')).headers['cache-control'], 'immutable');
  assert.is((await get('/assets/main-missing.js')).headers['cache-control'], 'no-store');
  for (const path of ['/', '/sw.js']) {
    const { headers } = await get(path);
    assert.is(headers['cache-control'], 'no-cache');
    assert.is((await get(path, { 'if-none-match': headers.etag })).status, 304);
  }
});

test('compresses as the client allows', async () => {
  for (const [encoding, unpack] of Object.entries({ gzip: gunzipSync, br: brotliDecompressSync })) {
    const { headers, body } = await get('/assets/main-abc123.js', { 'accept-encoding': encoding });
    assert.is(String(unpack(body)), SCRIPT);
    assert.equal([headers['content-encoding'], headers.vary], [encoding, 'Accept-Encoding']);
  }
  assert.is(String((await get('/sw.js')).body), SCRIPT);
});

test('reads no file outside the page', async () => {
  const outside = ['/../', '/%2e%2e/', '/assets/..%2f..%2f', '/..%5c', '/../page/../', `/${folder}/`];
  for (const path of [...outside.map((way) => `${way}page-private.txt`), '/.env', '/assets', '/%00', '/%']) {
    assert.is((await get(path)).status, 404, path);
  }
});

test('answers odd requests plainly', async () => {
  assert.is((await get('/sw.js', { range: 'bytes=5-2' })).status, 200);
  assert.is((await get('/', { 'if-match': '"other"' })).status, 412);
  assert.is((await get('/', {}, 'POST')).status, 405);
  assert.is((await get('/signal/7K01M9XD')).status, 426);
});

test('follows a page that is rebuilt while it runs', async () => {
  writeFileSync(join(folder, 'page/assets/new.js'), SCRIPT);
  assert.is((await get('/assets/new.js')).status, 200);
  rmSync(join(folder, 'page/assets/new.js'));
  assert.is((await get('/assets/new.js')).status, 404);
});

test.run();
