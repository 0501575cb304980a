import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { renderUnicodeCompact } from 'uqr';
import { english as t } from '../wording/catalogue';

export const isAnyAddress = (host: string): boolean => ['0.0.0.0', '::'].includes(host);
export const inUrl = (host: string): string => (isIP(host) === 6 ? `[${host}]` : host);

/** A container's bridge or a tunnel is seldom the room's network, so those come last. */
function ownAddresses(): string[] {
  const isVirtual = (name: string): boolean =>
    /^(?:docker|br-|veth|virbr|vmnet|vbox|utun|tun|tailscale|wg|vEthernet)/.test(name);
  return Object.entries(networkInterfaces())
    .sort(([a], [b]) => Number(isVirtual(a)) - Number(isVirtual(b)))
    .flatMap(([, addresses = []]) => addresses.filter(({ family, internal }) => family === 'IPv4' && !internal))
    .map(({ address }) => address);
}

/** The token is in the fragment, which reaches no log. */
export function joinText({
  host,
  port,
  hosts,
  token,
}: {
  host: string;
  port: number;
  hosts: string[];
  token: string;
}): string {
  const names = [...hosts, ...(isAnyAddress(host) ? ownAddresses() : [inUrl(host)])];
  const [link, ...others] = (names.length > 0 ? names : ['localhost']).map(
    (name) => `http://${name}:${port}/workshop#token=${encodeURIComponent(token)}`,
  );
  return [
    t('cli.join', { link: link! }),
    renderUnicodeCompact(link!, { border: 2 }),
    ...others.map((other) => t('cli.joinOther', { link: other })),
  ].join('\n\n');
}
