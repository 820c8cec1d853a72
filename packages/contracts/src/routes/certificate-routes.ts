import * as certificates from '../certificates.ts';
import { pageOf } from '../common.ts';
import { ChangeQuery, ChangeResult } from '../zones.ts';
import { ORG, type Route, ZONE } from './route.ts';

const challenge = {
  method: 'POST',
  access: 'write',
  takesBasicAuth: true,
  body: certificates.AcmeChallenge,
  answer: certificates.AcmeChallenge,
} as const;

export const certificateRoutes = {
  listCertificates: {
    method: 'GET',
    path: `${ORG}/certificates`,
    summary: 'List the zones that use TLS, with their certificates',
    access: 'read',
    query: certificates.CertificatesQuery,
    answer: pageOf(certificates.CertificateSummary),
  },
  getCertificate: {
    method: 'GET',
    path: `${ZONE}/certificate`,
    summary: "Read a zone's certificate, which nodes serve it, and how its issuance is going",
    access: 'read',
    answer: certificates.CertificateStatus,
  },
  uploadCertificate: {
    method: 'PUT',
    path: `${ZONE}/certificate`,
    summary: 'Serve a certificate of your own, and set `tls` to custom',
    access: 'write',
    needsWhole: 'zone',
    query: ChangeQuery,
    body: certificates.UploadCertificate,
    answer: ChangeResult,
    changesZone: true,
  },
  renewCertificate: {
    method: 'POST',
    path: `${ZONE}/certificate/renew`,
    summary: 'Order a new certificate now, for a zone whose `tls` is auto',
    access: 'write',
    needsWhole: 'zone',
    answer: certificates.CertificateStatus,
  },
  fetchKeys: {
    method: 'POST',
    path: '/v1/keys',
    summary: 'Fetch the private keys and chains of zones that the calling node serves over TLS',
    access: 'node',
    body: certificates.KeysRequest,
    answer: certificates.Keys,
  },
  presentChallenge: {
    ...challenge,
    path: '/v1/acme/present',
    summary: "Serve an ACME client's DNS challenge, and answer once every node does",
    query: certificates.PresentQuery,
  },
  cleanUpChallenge: {
    ...challenge,
    path: '/v1/acme/cleanup',
    summary: "Stop serving an ACME client's DNS challenge",
    query: certificates.PresentQuery,
  },
} as const satisfies Record<string, Route>;
