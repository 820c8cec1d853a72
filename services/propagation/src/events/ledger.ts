import type { LogIndex, NodeEntry, Position, ZoneEntry } from '@tidemark/core';
import type { EventBody } from './event.ts';
import { type NodeNote, newNote, noteAfter } from './node-notes.ts';
import { PropagationWatch } from './propagation-watch.ts';
import { newZoneNote, type ZoneNote } from './zone-notes.ts';

/** Everything that subscribers have been told. The next events are its difference from the facts. */
export class Ledger {
  /** The last log entry taken in. */
  position: Position;
  /** Of the recording that the reports came from. */
  epoch: string | null;
  readonly nodes = new Map<string, NodeNote>();
  readonly zones = new Map<string, ZoneNote>();
  readonly unpropagated = new PropagationWatch();
  /** Zones in which every node is to be compared, oldest first. */
  readonly zonesToReview = new Set<string>();
  readonly changedNodes = new Map<string, NodeEntry>();

  constructor(position: Position, epoch: string | null) {
    this.position = position;
    this.epoch = epoch;
  }

  /** False after a restore, or when the log's window has moved past the ledger. */
  canFollow(index: LogIndex): boolean {
    return this.position.revision === 0 ? index.floor === 0 : index.knows(this.position);
  }

  takeIn(index: LogIndex): void {
    for (let revision = this.position.revision + 1; revision <= index.head.revision; revision++) {
      const entry = index.entryAt(revision);
      if (entry?.kind === 'zone') this.openZone(entry);
      if (entry?.kind === 'node') this.changedNodes.set(entry.id, entry);
    }
    this.position = index.head;
  }

  openZone(zone: ZoneEntry): void {
    const note = this.zones.get(zone.id);
    if (!note || note.stage === 'closed') {
      const opening = newZoneNote('opening', zone.version - 1, zone.revision - 1);
      this.zones.set(zone.id, { ...opening, rows: note?.rows ?? opening.rows });
    }
    this.zonesToReview.add(zone.id);
    this.unpropagated.watch(zone);
  }

  /** Takes in an event that was published after this ledger was saved. */
  fold(index: LogIndex, event: EventBody): void {
    if ('changes' in event) {
      const note =
        this.zones.get(event.zone_id) ??
        newZoneNote('closed', event.desired_version, index.head.revision);
      this.zones.set(event.zone_id, note);
      for (const { node_id, to, applied_version, rejection } of event.changes) {
        note.rows.set(node_id, { status: to, appliedVersion: applied_version, rejection });
      }
    } else if ('took_ms' in event) {
      this.unpropagated.noteAnnounced(event.zone_id, event.version);
    } else if ('node_id' in event) {
      const node = index.nodes.byId(event.node_id) ?? this.changedNodes.get(event.node_id);
      if (!node) return;
      this.nodes.set(
        node.id,
        noteAfter(this.nodes.get(node.id) ?? newNote(node), event.event, node),
      );
    }
  }
}
