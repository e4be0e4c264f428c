import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, Option, type Command } from 'commander';
import proxyAddr from 'proxy-addr';
import type { Turn } from '../../signaling/ice.ts';
import { Failure } from './failure.ts';
import { wholeNumber } from './options.ts';
import { printLine } from './terminal.ts';

interface ServeOptions {
  port: number;
  host?: string;
  stun?: string[];
  turn?: string[];
  trustProxy?: string[];
  page?: string;
  relay: boolean;
}

/** This file is bundled into dist/cli.js. */
const PAGE_FOLDER = fileURLToPath(new URL('page', import.meta.url));

/** A browser throws on a malformed ICE URL, which would break every link, so it is caught here. */
function iceUrls(scheme: 'stun' | 'turn'): (url: string, earlier?: string[]) => string[] {
  const transport = scheme === 'turn' ? '(?:\\?transport=(?:udp|tcp))?' : '';
  const pattern = new RegExp(`^${scheme}s?:(?:[\\w.-]+|\\[[\\da-fA-F:.]+\\])(?::([1-9]\\d*))?${transport}$`);
  return (url, earlier = []) => {
    const match = pattern.exec(url);
    if (match && Number(match[1] ?? 0) <= 65535) return [...earlier, url];
    throw new InvalidArgumentError(`Write it like ${scheme}:example.org:3478.`);
  };
}

function proxyList(text: string): string[] {
  const proxies = text.split(',').map((proxy) => proxy.trim());
  try {
    proxyAddr.compile(proxies);
  } catch {
    throw new InvalidArgumentError('List addresses or subnets, like 192.0.2.7,10.0.0.0/8.');
  }
  return proxies;
}

function turnWithSecret(urls: string[]): Turn {
  const secret = process.env.TURN_SECRET?.trim();
  if (!secret) throw new Failure("--turn needs a secret: set TURN_SECRET to coturn's static-auth-secret.");
  return { urls, secret };
}

function explain(error: NodeJS.ErrnoException, { port, host }: ServeOptions): Error {
  if (error.code === 'EADDRINUSE') {
    const what = error.syscall === 'bind' ? 'UDP port' : 'Port';
    return new Failure(
      `${what} ${port} is taken: stop the program that has it, or choose another with --port.`,
    );
  }
  if (error.code === 'EACCES') {
    return new Failure(`Port ${port} is not open to this user: choose one from 1024 up with --port.`);
  }
  if (error.code === 'EADDRNOTAVAIL' || error.syscall === 'getaddrinfo') {
    return new Failure(`${host} is not an address of this machine: correct --host, or leave it out.`);
  }
  return error;
}

export async function serve(options: ServeOptions): Promise<void> {
  const turn = options.turn && turnWithSecret(options.turn);
  const { startServer } = await import('../../signaling/server.ts');
  const log = (line: string): void => printLine(`${new Date().toISOString()} ${line}`);
  const server = await startServer({ ...options, turn, pageFolder: options.page ?? PAGE_FOLDER, log }).catch(
    (error) => {
      throw explain(error, options);
    },
  );
  // Not `once`: under npm, one Ctrl+C arrives twice.
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));

  printLine('Lockstep Arcade is running. Press Ctrl+C to stop.');
  printLine(`  On this machine:  ${server.url}`);
  for (const url of server.lanUrls) printLine(`  On your network:  ${url}`);
  if (!existsSync(join(PAGE_FOLDER, 'index.html'))) {
    printLine(
      'The page is not built, so only signaling works: run npm run build, then npx lockstep-arcade serve.',
    );
  }

  await stopped;
  await server.close();
  printLine('Stopped. Matches that are running go on without the server.');
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the page, introduce players to each other and answer STUN')
    .addOption(
      new Option('--port <number>', 'the TCP and UDP port; 0 takes a free one')
        .env('PORT')
        .default(8080)
        .argParser(wholeNumber(0, 65535)),
    )
    .option('--host <address>', 'listen on this address only')
    .option('--stun <url>', 'name this STUN server instead of running one; may be repeated', iceUrls('stun'))
    .option(
      '--turn <url>',
      'a coturn relay, with its secret in TURN_SECRET; may be repeated',
      iceUrls('turn'),
    )
    .addOption(
      new Option('--trust-proxy [addresses]', 'believe X-Forwarded-For from these addresses or subnets')
        .preset('loopback')
        .argParser(proxyList),
    )
    .action(serve);
}
