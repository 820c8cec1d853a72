import { type Keys, listSome, routes, TLS_SERVER_CAPABILITY } from '@tidemark/contracts';
import { covers, hasOrigin } from '@tidemark/dns';
import { invalid, isProblem, ProblemError } from '@tidemark/runtime';
import { audit } from '../audit/store.ts';
import { answerChange } from '../change-request.ts';
import type { Queries } from '../database/database.ts';
import type { Keyring } from '../keyring.ts';
import { saveDeclaration } from '../nodes/declarations.ts';
import { findNode } from '../nodes/store.ts';
import { findOrg } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import type { Drafter } from '../zones/change.ts';
import { readHosts } from '../zones/hosts.ts';
import { findDnsZone, type ZoneRow } from '../zones/zone-store.ts';
import { requestRenewal } from './issuance/store.ts';
import { type CertificateAndKey, readCertificateAndKey } from './pem.ts';
import { listCertificates, readStatus } from './status.ts';
import { type KeyRow, readKeys, saveCertificate, toNewCertificate } from './store.ts';
import { checkAutoIsPossible } from './zone-tls.ts';

/** Throws if it is of no use to the zone now. Returns the notices. */
async function checkFits(
  database: Queries,
  zone: ZoneRow,
  upload: CertificateAndKey,
): Promise<string[]> {
  const refuse = (message: string): ProblemError => invalid([{ field: 'certificate', message }]);
  const { names, not_before } = upload;
  if (not_before > new Date()) throw refuse(`is not valid before ${not_before.toISOString()}`);
  if (names.length === 0) throw refuse('has no DNS name among its subject alternative names');
  const hosts = await readHosts(database, zone);
  const uncovered = hosts.filter((host) => !covers(names, host));
  if (uncovered.length === hosts.length) {
    throw refuse(`is for ${listSome(names)}, and for none of the zone's hosts: ${listSome(hosts)}`);
  }
  return [
    ...upload.notices,
    ...(uncovered.length > 0
      ? [`It does not cover ${listSome(uncovered)}, which will have no HTTPS.`]
      : []),
    ...(hasOrigin(zone.settings) ? [] : ['The zone has no origin, so no edge serves it yet.']),
  ];
}

function toKey({ chain, private_key }: KeyRow, keyring: Keyring): Keys['items'][number] {
  if (!private_key)
    return { pem: null, error: "It is not the present certificate of one of this node's zones." };
  try {
    return { pem: keyring.decrypt(private_key) + chain, error: null };
  } catch (error) {
    if (!isProblem(error, 'not_configured')) throw error;
    return { pem: null, error: (error as ProblemError).message };
  }
}

export function addCertificateRoutes(parts: Parts): void {
  const { api, database, log, keyring, propagation, settings } = parts;

  api.route(routes.listCertificates, async ({ caller, params, query }) =>
    listCertificates(parts, await findOrg(database, caller, params.org), {
      ...query,
      zones: caller.zones,
    }),
  );

  api.route(routes.getCertificate, async (call) =>
    readStatus(parts, await findDnsZone(database, call)),
  );

  api.route(routes.uploadCertificate, (call) => {
    const draft: Drafter = async (zone, transaction) => {
      const { certificate: chain, key, ...rest } = call.body;
      const upload = readCertificateAndKey(chain, key);
      const notices = await checkFits(transaction, zone, upload);
      const certificate = toNewCertificate(upload, 'upload', keyring);
      // The same certificate makes no version, but brings back a key whose secret was lost.
      if (certificate.id === zone.certificate_id && !call.query.dry_run) {
        saveCertificate(transaction, zone.id, certificate);
        const details = ['the same certificate again'];
        audit(transaction, {
          action: 'certificate.uploaded',
          subject: zone.name,
          orgId: zone.org_id,
          details,
        });
      }
      const settings = zone.settings.tls === 'custom' ? undefined : ({ tls: 'custom' } as const);
      return { ...rest, certificate, notices, settings };
    };
    return answerChange(parts, call, { kind: 'draft', draft });
  });

  api.route(routes.renewCertificate, async (call) => {
    const zone = await findDnsZone(database, call);
    if (zone.settings.tls !== 'auto') {
      const detail = `Only a zone with tls=auto can be renewed. Upload a new certificate for ${zone.name}, or set that.`;
      throw new ProblemError('not_automatic', detail);
    }
    checkAutoIsPossible(settings, zone.settings);
    await log.write(call.caller, async (transaction) => {
      audit(transaction, {
        action: 'certificate.renewal_requested',
        subject: zone.name,
        orgId: zone.org_id,
      });
      await requestRenewal(transaction, zone.id);
    });
    return readStatus(parts, zone);
  });

  api.route(routes.fetchKeys, async ({ caller, body }) => {
    const capabilities = await propagation.ask('capabilities', { nodeId: caller.id });
    if (!capabilities.includes(TLS_SERVER_CAPABILITY)) {
      const detail = `Keys are only for a node whose last poll declared ${TLS_SERVER_CAPABILITY}.`;
      throw new ProblemError('forbidden', detail);
    }
    // For when no gateway has passed on the node's first poll.
    await saveDeclaration(database, { nodeId: caller.id, servesWeb: true, nameservers: null });
    const { name, tls_keys } = await findNode(database, caller.id);
    if (!tls_keys) {
      const detail = `This node has no grant for private keys, which one that joined as no web server needs. The operator gives it with: tidemark ctl nodes set ${name} tls_keys=true`;
      throw new ProblemError('forbidden', detail);
    }
    const rows = await readKeys(database, caller.id, body);
    return { items: rows.map((row) => toKey(row, keyring)) };
  });
}
