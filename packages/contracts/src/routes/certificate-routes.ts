import * as certificates from '../certificates.ts';
import { pageOf } from '../common.ts';
import { ChangeQuery, ChangeResult } from '../zones.ts';
import { get, ORG, post, put, ZONE } from './route.ts';

const challenge = {
  takesBasicAuth: true,
  body: certificates.AcmeChallenge,
  answer: certificates.AcmeChallenge,
} as const;

export const certificateRoutes = {
  listCertificates: get(`${ORG}/certificates`, 'read', {
    summary: 'List the zones that use TLS, with their certificates',
    query: certificates.CertificatesQuery,
    answer: pageOf(certificates.CertificateSummary),
  }),
  getCertificate: get(`${ZONE}/certificate`, 'read', {
    summary: "Read a zone's certificate, which nodes serve it, and how its issuance is going",
    answer: certificates.CertificateStatus,
  }),
  uploadCertificate: put(`${ZONE}/certificate`, 'write', {
    summary: 'Serve a certificate of your own, and set `tls` to custom',
    needsWhole: 'zone',
    query: ChangeQuery,
    body: certificates.UploadCertificate,
    answer: ChangeResult,
    changesZone: true,
  }),
  renewCertificate: post(`${ZONE}/certificate/renew`, 'write', {
    summary: 'Order a new certificate now, for a zone whose `tls` is auto',
    needsWhole: 'zone',
    answer: certificates.CertificateStatus,
  }),
  fetchKeys: post('/v1/keys', 'node', {
    summary: 'Fetch the private keys and chains of zones that the calling node serves over TLS',
    body: certificates.KeysRequest,
    answer: certificates.Keys,
  }),
  presentChallenge: post('/v1/acme/present', 'write', {
    ...challenge,
    summary: "Serve an ACME client's DNS challenge, and answer once every node does",
    query: certificates.PresentQuery,
  }),
  cleanUpChallenge: post('/v1/acme/cleanup', 'write', {
    ...challenge,
    summary: "Stop serving an ACME client's DNS challenge",
    query: certificates.PresentQuery,
  }),
};
