import { LIMITS, listSome } from '@tidemark/contracts';
import { type Caller, invalid } from '@tidemark/runtime';
import { jsonBytes } from '../database/paging.ts';
import type { Parts } from '../parts.ts';
import { auditAnnotation } from '../zones/audit-entries.ts';
import { ROOT, type Route53Api } from './api.ts';
import { annotate, findZoneByHostedId, readHostedZone } from './hosted-zones.ts';
import { hostedZoneIdOf } from './ids.ts';
import { ChangeTagsForResource, ListTagsForResources } from './requests.ts';
import type { Xml } from './xml.ts';

const TAGS = `${ROOT}/tags/hostedzone` as const;

export function addTagRoutes(route53: Route53Api, { database, log }: Parts): void {
  async function describeTags(caller: Caller, hostedZoneId: string): Promise<Xml> {
    const { id } = await findZoneByHostedId(database, caller, hostedZoneId);
    const { tags } = await readHostedZone(database, id);
    return { ResourceType: 'hostedzone', ResourceId: hostedZoneIdOf(id), Tags: { Tag: tags } };
  }

  route53.route(
    { method: 'GET', path: `${TAGS}/:id`, access: 'read', summary: 'ListTagsForResource' },
    async ({ caller, params }) => ({ ResourceTagSet: await describeTags(caller, params.id) }),
  );

  route53.route(
    {
      method: 'POST',
      path: TAGS,
      access: 'read',
      summary: 'ListTagsForResources',
      body: ListTagsForResources,
    },
    async ({ caller, body }) => {
      const sets: Xml[] = [];
      for (const id of body.ResourceIds) sets.push(await describeTags(caller, id));
      return { ResourceTagSets: { ResourceTagSet: sets } };
    },
  );

  route53.route(
    {
      method: 'POST',
      path: `${TAGS}/:id`,
      access: 'write',
      needsWhole: 'zone',
      summary: 'ChangeTagsForResource',
      body: ChangeTagsForResource,
    },
    ({ caller, params, body }) =>
      log.write(caller, async (transaction) => {
        const zone = await findZoneByHostedId(transaction, caller, params.id, 'change');
        const { tags } = await readHostedZone(transaction, zone.id);
        const kept = (tags ?? []).filter(({ Key }) => !body.RemoveTagKeys.includes(Key));
        const byKey = new Map([...kept, ...body.AddTags].map((tag) => [tag.Key, tag]));
        if (byKey.size > LIMITS.tagsPerZone || jsonBytes([...byKey.values()]) > LIMITS.tagBytes) {
          const message = `a zone can have ${LIMITS.tagsPerZone} tags, in ${LIMITS.tagBytes} bytes`;
          throw invalid([{ field: 'AddTags', message }]);
        }

        annotate(transaction, zone.id, { tags: [...byKey.values()] });
        const keys = [...body.AddTags.map(({ Key }) => Key), ...body.RemoveTagKeys];
        auditAnnotation(transaction, zone, `tags ${listSome(keys)}`);
        return {};
      }),
  );
}
