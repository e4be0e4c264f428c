import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inviteLink } from '../../../src/ui/lobby/invite-link.ts';

const LAN = 'http://192.168.1.20:8080';

for (const [page, lanOrigin, link, publicUrl] of [
  ['http://localhost:8080/', LAN, 'https://example.org/a/#7KQ2-M9XD', 'https://example.org/a/'],
  ['http://localhost:8080/', LAN, `${LAN}/#7KQ2-M9XD`],
  ['http://127.0.0.1:8080/#OLD', LAN, `${LAN}/#7KQ2-M9XD`],
  ['http://[::1]:8080/', LAN, `${LAN}/#7KQ2-M9XD`],
  ['http://localhost:8080/', undefined, 'http://localhost:8080/#7KQ2-M9XD'],
  ['https://example.org/games/?from=chat', LAN, 'https://example.org/games/#7KQ2-M9XD'],
  ['https://localhost.example.org/', LAN, 'https://localhost.example.org/#7KQ2-M9XD'],
]) {
  test(`from ${page}, the invite is ${link}`, () =>
    assert.is(inviteLink(page, { code: '7KQ2M9XD', lanOrigin, publicUrl }), link));
}

test.run();
