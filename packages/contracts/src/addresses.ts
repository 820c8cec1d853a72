import * as z from 'zod';

const ADDRESS_AND_PORT = /^(?:\[([\da-f:.]+)\]|([\d.]+)):(\d{1,5})$/i;
const ANY_ADDRESS = /^[0.:]+$/;

export interface Endpoint {
  host: string;
  port: number;
}

/** Reads `192.0.2.1:53` or `[2001:db8::1]:53`. */
export function parseEndpoint(text: string): Endpoint | null {
  const [, ipv6 = '', ipv4 = '', digits] = ADDRESS_AND_PORT.exec(text) ?? [];
  const isAddress = z.validate(z.ipv6(), ipv6) || z.validate(z.ipv4(), ipv4);
  const port = Number(digits);
  return isAddress && port >= 1 && port <= 65535 ? { host: ipv6 || ipv4, port } : null;
}

function isOneMachine(text: string): boolean {
  const endpoint = parseEndpoint(text);
  return endpoint !== null && !ANY_ADDRESS.test(endpoint.host);
}

export const NodeAddress = z
  .string()
  .refine(
    isOneMachine,
    "must be the node's own IP address and a port, like 192.0.2.1:53 or [2001:db8::1]:53",
  );

/** Where `zones verify` asks a node. */
export const NodeAddresses = z.object({
  dns_address: z.string().nullable(),
  http_address: z.string().nullable(),
  https_address: z.string().nullable(),
});
export type NodeAddresses = z.output<typeof NodeAddresses>;

export const NO_ADDRESSES: NodeAddresses = {
  dns_address: null,
  http_address: null,
  https_address: null,
};

const NewAddress = NodeAddress.nullish().describe('`address:port`. Null forgets it');

export const AddressChanges = z.object({
  dns_address: NewAddress,
  http_address: NewAddress,
  https_address: NewAddress,
});
export type AddressChanges = z.output<typeof AddressChanges>;
