import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { giveUp, succeeds } from './project.mjs';

/** What the system tests run, and the Debian package that has it. */
const SYSTEM_PACKAGES = {
  nginx: 'nginx-light',
  turnserver: 'coturn',
  ip: 'iproute2',
  nft: 'nftables',
  vde_switch: 'vde-switch',
  wirefilter: 'vde-wirefilter',
  'firefox-esr': 'firefox-esr',
  jsc: 'libjavascriptcoregtk-4.0-bin',
  js102: 'libmozjs-102-dev',
  openssl: 'openssl',
  ssconvert: 'gnumeric',
  soffice: 'libreoffice-calc-nogui',
  ffprobe: 'ffmpeg',
};

/** The tests start servers of their own, so the machine should not gain these. */
const SERVICES = { 'nginx-light': 'nginx', coturn: 'coturn' };

/** Debian starts no service on installation while this script exits with 101. */
const SERVICE_POLICY = '/usr/sbin/policy-rc.d';

function findProgram(name) {
  const folders = process.env.PATH.split(delimiter);
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

const isRoot = () => process.getuid?.() === 0;

function installFromDebian(packages, advice) {
  if (!isRoot() || !findProgram('apt-get')) giveUp(advice);
  const names = packages.join(' ');
  console.log(`Installing ${names}…`);
  const lendsPolicy = !existsSync(SERVICE_POLICY);
  if (lendsPolicy) writeFileSync(SERVICE_POLICY, '#!/bin/sh\nexit 101\n', { mode: 0o755 });
  // Ctrl-C then stops apt-get alone, and the policy is still taken away.
  const outlast = () => {};
  process.on('SIGINT', outlast);
  const installed = succeeds(
    `apt-get update -qq && apt-get install -qq -y --no-install-recommends ${names}`,
    {
      DEBIAN_FRONTEND: 'noninteractive',
    },
  );
  if (lendsPolicy) rmSync(SERVICE_POLICY);
  process.off('SIGINT', outlast);
  if (!installed) giveUp(advice);
  for (const name of packages) if (SERVICES[name]) succeeds(`update-rc.d ${SERVICES[name]} disable`);
}

/** Leaves the browser's path in CHROMIUM_PATH, where the tests look for it. */
export function provideChromium() {
  const named = process.env.CHROMIUM_PATH;
  if (named && !existsSync(named)) {
    giveUp(`CHROMIUM_PATH names ${named}, which does not exist; correct it or unset it.`);
  }
  const find = () => ['chromium', 'chromium-browser', 'google-chrome'].map(findProgram).find(Boolean);
  if (!named && !find()) {
    installFromDebian(
      ['chromium'],
      'The tests need Chromium; install it (on Debian: sudo apt-get install chromium) or set CHROMIUM_PATH to it.',
    );
  }
  process.env.CHROMIUM_PATH = named || find();
}

export function provideSystemPrograms() {
  if (!isRoot()) giveUp('The system tests make network namespaces, so run them as root on Linux.');
  const missing = Object.keys(SYSTEM_PACKAGES).filter((program) => !findProgram(program));
  if (missing.length === 0) return;
  const packages = missing.map((program) => SYSTEM_PACKAGES[program]);
  installFromDebian(packages, `The system tests need Debian's ${packages.join(', ')}; install that first.`);
}
