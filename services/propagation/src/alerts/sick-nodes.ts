import { count, type SickNode } from '@tidemark/contracts';
import { type Evidence, isDrained } from '@tidemark/core';
import type { PropagationQuestions } from '@tidemark/runtime';
import { type SurveyedNode, surveyNodes } from '../fleet-survey.ts';

/** Its faults can concern any organisation's zones, so they are for the operator. */
function faultsOf({ cloned, error, rejectedZoneIds }: SurveyedNode): string[] {
  return [
    ...(cloned ? ['two processes poll with its token'] : []),
    ...(rejectedZoneIds.length > 0 ? [`rejects ${count(rejectedZoneIds.length, 'zone')}`] : []),
    ...(error ? [`reports an error: ${error}`] : []),
  ];
}

export function listSickNodes(
  evidence: Evidence,
  { pools, limit }: PropagationQuestions['sick-nodes'],
): SickNode[] {
  const sick = surveyNodes(evidence).flatMap((surveyed) => {
    const { node, status } = surveyed;
    if (node.revoked || isDrained(node, evidence.nowMs) || (pools && !pools.includes(node.pool)))
      return [];
    const isLate = status === 'offline' || status === 'lagging';
    const problems = [...(isLate ? [status] : []), ...(pools ? [] : faultsOf(surveyed))];
    if (problems.length === 0) return [];
    return { isLate, node_id: node.id, name: node.name, pool: node.pool, why: problems.join('; ') };
  });
  // One bad zone makes every node reject something, which must not crowd out a dead one.
  sick.sort((a, b) => Number(b.isLate) - Number(a.isLate));
  return sick.slice(0, limit).map(({ isLate: _isLate, ...node }) => node);
}
