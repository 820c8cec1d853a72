import { FilePath, routes } from '@tidemark/contracts';
import { validate } from '@tidemark/http';
import { answerChange, conditionsOf, withChangeHeaders } from '../change-request.ts';
import type { Parts } from '../parts.ts';
import { moveZone } from './move.ts';

export function addChangeRoutes(parts: Parts): void {
  const { api } = parts;

  api.route(routes.createZone, (call) => {
    const { name, kind, serial_above: serialAbove, ...fields } = call.body;
    const params = { ...call.params, zone: name };
    const intent = { kind: 'create', isBundle: kind === 'files', ...fields, serialAbove } as const;
    return answerChange(parts, { ...call, params }, intent);
  });

  api.route(routes.updateZone, (call) => answerChange(parts, call, { kind: 'edit', ...call.body }));

  api.route(routes.changeZone, (call) => {
    const { serial_above: serialAbove, ...fields } = call.body;
    return answerChange(parts, call, { kind: 'edit', ...fields, serialAbove });
  });

  api.route(routes.deleteZone, (call) =>
    answerChange(parts, call, { kind: 'delete', ...call.body, force: call.query.force }),
  );

  api.route(routes.restoreZone, (call) =>
    answerChange(parts, call, { kind: 'restore', ...call.body }),
  );

  api.route(routes.moveZone, async (call) => {
    const { org, reason } = call.body;
    return withChangeHeaders(call, await moveZone(parts, { ...conditionsOf(call), reason }, org));
  });

  api.route(routes.putRecordSet, (call) => {
    const { name, type } = call.params;
    const { content, ttl, reason } = call.body;
    const edit = { op: 'set', name, type, content, ttl } as const;
    return answerChange(parts, call, { kind: 'edit one', edit, reason });
  });

  api.route(routes.deleteRecordSet, (call) => {
    const edit = { op: 'delete', name: call.params.name, type: call.params.type } as const;
    return answerChange(parts, call, { kind: 'edit one', edit, ...call.body });
  });

  api.route(routes.putFile, (call) => {
    const { executable, reason } = call.query;
    const file = {
      path: validate(FilePath, call.params.path, 'path'),
      bytes: call.body,
      executable,
    };
    return answerChange(parts, call, { kind: 'edit', files: [file], reason });
  });

  api.route(routes.deleteFile, (call) => {
    const file = { path: validate(FilePath, call.params.path, 'path'), delete: true } as const;
    return answerChange(parts, call, { kind: 'edit', files: [file], ...call.body });
  });

  api.route(routes.importZoneFile, (call) => {
    const { reason, force, unsigned, publish_proxied: publishProxied } = call.query;
    const options = { reason, force, unsigned, publishProxied };
    return answerChange(parts, call, { kind: 'import', file: call.body, ...options });
  });

  api.route(routes.rollback, (call) => {
    const diffOffset = call.query.diff_offset;
    return answerChange(parts, call, { kind: 'rollback', ...call.body, diffOffset });
  });
}
