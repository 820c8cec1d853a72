import type { ZoneKind } from '@tidemark/contracts';
import {
  ChevronLeft,
  Files,
  History,
  KeyRound,
  Layers,
  List,
  Lock,
  type LucideIcon,
  RadioTower,
  Shield,
  SlidersHorizontal,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { orgPath, type ZoneRef, type ZoneSection, zonePath } from '../paths.ts';
import { DomainName } from '../ui/zone-name.tsx';
import classes from './shell.module.css';

const SECTIONS: Record<
  string,
  { section: ZoneSection; label: string; icon: LucideIcon; onlyFor?: ZoneKind }[]
> = {
  Changes: [
    { section: 'propagation', label: 'Propagation', icon: RadioTower },
    { section: 'history', label: 'History', icon: History },
    { section: 'rollouts', label: 'Rollouts', icon: Layers },
  ],
  Configuration: [
    { section: 'records', label: 'Records', icon: List, onlyFor: 'dns' },
    { section: 'files', label: 'Files', icon: Files, onlyFor: 'files' },
    { section: 'waf', label: 'WAF', icon: Shield, onlyFor: 'dns' },
    { section: 'tls', label: 'TLS', icon: Lock, onlyFor: 'dns' },
    { section: 'dnssec', label: 'DNSSEC', icon: KeyRound, onlyFor: 'dns' },
    { section: 'settings', label: 'Settings', icon: SlidersHorizontal },
  ],
};

interface ZoneSidebarProps extends ZoneRef {
  name: string;
  current: string | undefined;
  /** A deleted zone has no configuration. */
  isDeleted: boolean;
  kind: string | undefined;
}

export function ZoneSidebar({
  name,
  current,
  isDeleted,
  kind,
  ...zone
}: ZoneSidebarProps): ReactNode {
  const groups = Object.entries(SECTIONS).filter(([group]) => !isDeleted || group === 'Changes');
  return (
    <nav aria-label="Zone" className={classes.sidebar}>
      <div>
        <Link href={orgPath(zone.org)} className={classes.back}>
          <ChevronLeft size={14} />
          Zones of {zone.org}
        </Link>
        <p className={classes.zoneName}>
          <DomainName name={name} />
        </p>
      </div>
      {groups.map(([group, links]) => (
        <div key={group} className={classes.group}>
          <p>{group}</p>
          {links
            .filter(({ onlyFor = kind }) => onlyFor === kind)
            .map(({ section, label, icon: Icon }) => (
              <Link
                key={section}
                href={zonePath(zone, section)}
                className={classes.link}
                aria-current={section === current && 'page'}
              >
                <Icon size={16} />
                {label}
              </Link>
            ))}
        </div>
      ))}
    </nav>
  );
}
