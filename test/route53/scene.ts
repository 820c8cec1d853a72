import { Route53, type Route53ClientConfig } from '@aws-sdk/client-route-53';
import type { Stack } from '../support/stack.ts';

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

export const SETTINGS = {
  TIDEMARK_NAMESERVERS: 'ns1.fleet.example,ns2.fleet.example',
  TIDEMARK_SECRET_KEY: 'k'.repeat(32),
};

export function recordSet(Name: string, Type: string, values: string | string[], more = {}) {
  const ResourceRecords = [values].flat().map((Value) => ({ Value }));
  return { Name, Type, TTL: 300, ResourceRecords, ...more };
}

/** As cert-manager sends a challenge. */
export function challengeSet(name: string, value: string) {
  const more = { TTL: 10, MultiValueAnswer: true, SetIdentifier: `"${value}"` };
  return recordSet(name, 'TXT', `"${value}"`, more);
}

/** The error's code and message, or `accepted`. */
export function outcomeOf(request: Promise<unknown>): Promise<string> {
  return request.then(
    () => 'accepted',
    (error) => `${error.name}: ${error.message}`,
  );
}

export function sdkFor(url: string, token, config: Route53ClientConfig = {}) {
  const credentials = { accessKeyId: token.key_id, secretAccessKey: token.secret };
  const defaults = { region: 'eu-west-1', defaultsMode: 'standard', maxAttempts: 1 } as const;
  return new Route53({ endpoint: url, credentials, ...defaults, ...config });
}

export async function createSigner(stack: Stack, fields = {}, org = stack.org) {
  const body = { name: 'terraform', role: 'write', signing: true, ...fields } as const;
  const token = await stack.operator.call('createOrgToken', { params: { org }, body });
  return { token, aws: sdkFor(stack.url, token) };
}

export function zoneOn(aws: Route53, id: string) {
  const batch = (changes: [action: string, set: object][], Comment?: string) => {
    const Changes = changes.map(([Action, ResourceRecordSet]) => ({ Action, ResourceRecordSet }));
    return aws.changeResourceRecordSets({ HostedZoneId: id, ChangeBatch: { Comment, Changes } });
  };
  const page = (query = {}) => aws.listResourceRecordSets({ HostedZoneId: id, ...query });
  return {
    id,
    batch,
    page,
    /** Returns the change's id. */
    change: async (action: string, ...sets: object[]) =>
      (await batch(sets.map((set) => [action, set]))).ChangeInfo.Id,
    async list(MaxItems?: number) {
      const sets = [];
      for (let start = {}; ; ) {
        const found = await page({ MaxItems, ...start });
        sets.push(...found.ResourceRecordSets);
        if (!found.IsTruncated) return sets;
        start = {
          StartRecordName: found.NextRecordName,
          StartRecordType: found.NextRecordType,
          StartRecordIdentifier: found.NextRecordIdentifier,
        };
      }
    },
    /** As Terraform reads a record back. */
    async read(StartRecordName: string, StartRecordType: string) {
      return (await page({ StartRecordName, StartRecordType, MaxItems: 1 })).ResourceRecordSets[0];
    },
  };
}

export async function createZone(aws: Route53, Name: string, DelegationSetId?: string) {
  const created = await aws.createHostedZone({ Name, CallerReference: Name, DelegationSetId });
  return { ...zoneOn(aws, created.HostedZone.Id), changeId: created.ChangeInfo.Id };
}
