// The page's files and /healthz.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { STATUS_CODES, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import { join, resolve, sep } from 'node:path';
import compression from 'compression';
import serveStatic from 'express-static-gzip';
import { siteOf } from './network.ts';

const CONTENT_SECURITY_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; " +
  "worker-src 'self' blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Middleware = (
  request: IncomingMessage,
  response: ServerResponse,
  next: (error?: Failed) => void,
) => void;
type Failed = { status?: number; code?: string };

export function pathOf(request: IncomingMessage): string {
  return (request.url ?? '').split('?')[0];
}

function sendStatus(response: ServerResponse, status: number): void {
  // A file that failed while it was being read.
  if (response.headersSent) return void response.destroy();
  response.removeHeader('Content-Encoding');
  response.writeHead(status, { 'Content-Type': 'text/plain', 'Cache-Control': 'no-store' });
  response.end(`${STATUS_CODES[status]}\n`);
}

/** By content, because some hosts give the files of every release the same time. */
function setValidator(response: ServerResponse, content: Buffer | string): string {
  const tag = `W/"${createHash('sha1').update(content).digest('base64')}"`;
  response.setHeader('Cache-Control', 'no-cache').setHeader('ETag', tag);
  return tag;
}

/** Chat programs fetch a link's preview picture only from an absolute address. */
function sendIndex(file: string, site: string, request: IncomingMessage, response: ServerResponse): void {
  const html = readFileSync(file, 'utf8').replace(/(?<="og:image" content=")(?!http)/, () => site);
  const isFresh = request.headers['if-none-match'] === setValidator(response, html);
  response.writeHead(isFresh ? 304 : 200, { 'Content-Type': 'text/html; charset=utf-8' }).end(html);
}

export function servePage(folder: string, publicUrl?: string): RequestListener {
  const compress = compression() as Middleware;
  const setHeaders = (response: ServerResponse, file: string): unknown =>
    file.startsWith(resolve(folder, 'assets') + sep)
      ? response.setHeader('Cache-Control', 'public, max-age=31536000, immutable')
      : setValidator(response, readFileSync(file));
  const sendFile = serveStatic(folder, {
    enableBrotli: true,
    orderPreference: ['br'],
    serveStatic: { redirect: false, acceptRanges: false, lastModified: false, setHeaders },
  }) as Middleware;
  return (request, response) =>
    compress(request, response, () => {
      const path = pathOf(request);
      const fail = (error?: Failed): void => sendStatus(response, error?.status ?? 404);
      try {
        if (path !== '/' && path !== '/index.html')
          sendFile(Object.assign(request, { path }), response, fail);
        else sendIndex(join(folder, 'index.html'), publicUrl ?? siteOf(request), request, response);
      } catch (error) {
        // The page is not built, or the request's target is no URL.
        sendStatus(response, (error as Failed).code === 'ENOENT' ? 404 : 400);
      }
    });
}

export function handleRequests(page: RequestListener | undefined, health: () => object): RequestListener {
  return (request, response) => {
    response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
    response.setHeader('X-Content-Type-Options', 'nosniff').setHeader('Referrer-Policy', 'no-referrer');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      sendStatus(response.setHeader('Allow', 'GET, HEAD'), 405);
    } else if (pathOf(request) === '/healthz') {
      response.writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
      response.end(`${JSON.stringify(health())}\n`);
    } else if (pathOf(request).startsWith('/signal/')) {
      // What an operator sees when a proxy does not pass on the Upgrade header.
      sendStatus(response, 426);
    } else if (page) page(request, response);
    else sendStatus(response, 404);
  };
}
