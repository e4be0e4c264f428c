// The page's files and /healthz.
import { STATUS_CODES, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import { join, resolve, sep } from 'node:path';
import compression from 'compression';
import serveStatic from 'serve-static';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "connect-src 'self'",
  "worker-src 'self' blob:",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

export function pathOf(request: IncomingMessage): string {
  return (request.url ?? '').split('?')[0];
}

function sendStatus(response: ServerResponse, status: number): void {
  // A file that failed while it was being read.
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, { 'Content-Type': 'text/plain', 'Cache-Control': 'no-store' });
  response.end(`${STATUS_CODES[status]}\n`);
}

function servePage(folder: string): RequestListener {
  const hashedFiles = join(resolve(folder), 'assets') + sep;
  const compress = compression() as Middleware;
  const sendFile = serveStatic(folder, {
    redirect: false,
    acceptRanges: false,
    setHeaders: (response, file) => {
      const forEver = 'public, max-age=31536000, immutable';
      response.setHeader('Cache-Control', file.startsWith(hashedFiles) ? forEver : 'no-cache');
    },
  });
  return (request, response) =>
    compress(request, response, () => {
      try {
        sendFile(request, response, (error) => sendStatus(response, error?.status ?? 404));
      } catch {
        // serve-static throws on a request target that is no URL.
        sendStatus(response, 400);
      }
    });
}

export function handleRequests(pageFolder: string | undefined, health: () => object): RequestListener {
  const page = pageFolder === undefined ? undefined : servePage(pageFolder);
  return (request, response) => {
    response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Referrer-Policy', 'no-referrer');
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
