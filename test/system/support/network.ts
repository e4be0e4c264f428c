// A small internet made of network namespaces. Nothing links it to this machine's own network.
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import * as assert from 'uvu/assert';
import { until } from '../../browser/harness.ts';
import { Host } from './host.ts';

/** Reserved for documentation, so a relay that refuses private ranges takes it for public. */
const PUBLIC = '198.51.100';

export interface Home {
  router: Host;
  computer: Host;
}

export class Network {
  /** For files that last as long as the network. */
  readonly folder = mkdtempSync(join(tmpdir(), 'arcade-'));
  /** Run before the hosts are removed. */
  readonly closers: (() => Promise<unknown>)[] = [];
  /** What pages threw. Any of it fails the test. */
  readonly pageErrors: string[] = [];
  private readonly hosts: Host[] = [];
  private readonly internet = this.addHost();

  constructor() {
    // nginx's workers are not root.
    chmodSync(this.folder, 0o755);
    this.internet.ip('link add net up type bridge', `address add ${PUBLIC}.1/24 dev net`);
  }

  private addHost(): Host {
    const host = new Host(`${basename(this.folder)}-${this.hosts.length}`);
    this.hosts.push(host);
    return host;
  }

  /** Gives `host` an eth0 whose other end is `port` on `gateway`. Browsers want a default route. */
  private plug(host: Host, subnet: string, gateway: Host, port: string): Host {
    host.address = `${subnet}.${this.hosts.indexOf(host) + 1}`;
    gateway.ip(`link add ${port} up type veth peer name eth0 netns ${host.namespace}`);
    host.ip(
      // A link-local address would turn up a second or two later, and Chromium would abort what it was loading.
      'link set eth0 addrgenmode none',
      'link set eth0 up',
      `address add ${host.address}/24 dev eth0`,
      `route add default via ${subnet}.1`,
    );
    return host;
  }

  private portOf(host: Host): string {
    return `port${this.hosts.indexOf(host)}`;
  }

  publicHost(): Host {
    const host = this.addHost();
    this.plug(host, PUBLIC, this.internet, this.portOf(host));
    this.internet.ip(`link set ${this.portOf(host)} master net`);
    return host;
  }

  /** A computer behind a NAT of its own. */
  async home(): Promise<Home> {
    const router = this.publicHost();
    const subnet = `192.168.${this.hosts.length}`;
    const computer = this.plug(this.addHost(), subnet, router, 'lan');
    router.ip(`address add ${subnet}.1/24 dev lan`);
    await router.run('sh', '-c', 'echo 1 > /proc/sys/net/ipv4/ip_forward');
    // Linux would track the other side's early packet as a connection to the router, and then move the
    // computer to another port. A home router drops it, and so hole punching works.
    router.nft(`table ip home {
      chain out { type nat hook postrouting priority srcnat; oifname eth0 masquerade; }
      chain unasked { type filter hook input priority filter; iifname eth0 drop; }
      chain through { type filter hook forward priority filter; iifname eth0 ct state new drop; }
    }`);
    return { router, computer };
  }

  /** Delays what a public host sends and receives, each way. This works on kernels without netem. */
  async delay(host: Host, oneWayMs: number, bitsPerSecond?: number): Promise<void> {
    const port = this.portOf(host);
    const [near, far, hub] = [`${port}near`, `${port}far`, join(this.folder, port)];
    this.internet.ip(
      `link add ${port}side up type bridge`,
      `link set ${port} master ${port}side`,
      `tuntap add ${near} mode tap`,
      `tuntap add ${far} mode tap`,
      `link set ${near} up master ${port}side`,
      `link set ${far} up master net`,
    );
    const hasCarrier = (tap: string) =>
      until(`${tap} is in use`, async () =>
        /LOWER_UP/.test(await this.internet.run('ip', 'link', 'show', tap)),
      );
    this.internet.start(['vde_switch', '--hub', '--tap', near, '--sock', hub]);
    await hasCarrier(near);
    await until('the hub listens', async () => (await this.internet.run('ss', '-Hlx')).includes(hub));
    const rate = bitsPerSecond ? ['-b', `${bitsPerSecond / 8}`] : [];
    this.internet.start(['wirefilter', '-v', `${hub}:tap://${far}`, '-d', `${oneWayMs}`, ...rate]);
    await hasCarrier(far);
  }

  remove(): void {
    for (const host of this.hosts.splice(0)) host.remove();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export async function withNetwork<T>(body: (network: Network) => Promise<T>): Promise<T> {
  const network = new Network();
  const remove = () => network.remove();
  const interrupt = () => process.exit(1);
  process.once('exit', remove).once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    const result = await body(network);
    assert.is(network.pageErrors.length, 0, 'a page threw');
    return result;
  } finally {
    for (const error of network.pageErrors) console.error(`In a page: ${error}`);
    await Promise.allSettled(network.closers.map((close) => close()));
    process.off('exit', remove).off('SIGINT', interrupt).off('SIGTERM', interrupt);
    remove();
  }
}
