import { html, type TemplateResult } from 'lit';
import type { Address, MatchStatus } from '../../lockstep/match/types.ts';
import type { Intent, SessionView } from '../../lockstep/net/session-types.ts';
import { iconButton } from '../icons.ts';
import { count } from '../words.ts';

function linkText({ peers }: MatchStatus, address: Address): string {
  const peer = peers.find((other) => other.address === address);
  if (!peer) return 'watching';
  const ping = peer.pingMs === undefined ? '…' : Math.round(peer.pingMs);
  return `${ping} ms, ${Math.round(peer.lossPercent)}% loss${peer.forwarded ? ', forwarded' : ''}`;
}

/** Everyone else in the room with their link's quality, and what the links cost this player. */
export function networkPanel(
  view: SessionView,
  status: MatchStatus,
  send: (intent: Intent) => void,
): TemplateResult {
  const { members, leader } = view.room!;
  const rows = members
    .filter(({ address }) => address !== view.self)
    .map(({ address, name }) => {
      const remove = (): void => send({ kind: 'remove-member', address });
      return html`<p class="row">
        <bdi class="grow clip">${name}</bdi><small>${linkText(status, address)}</small>
        ${leader === view.self ? iconButton('close', `Remove ${name}`, remove) : ''}
      </p>`;
    });
  return html`<p>Input delay ${Math.round(status.delayMs)} ms, ${count(status.stalls, 'stall')}</p>
    ${rows}`;
}
