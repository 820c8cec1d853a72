import { useDocumentTitle } from '@mantine/hooks';
import { printable } from '@tidemark/contracts';
import {
  ChevronLeft,
  History,
  Layers,
  List,
  Lock,
  type LucideIcon,
  RadioTower,
  Shield,
  SlidersHorizontal,
} from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useParams } from 'wouter';
import { orgPath, type ZoneRef, type ZoneSection, zonePath } from '../paths.ts';
import classes from './shell.module.css';

const SECTIONS: Record<string, { section: ZoneSection; label: string; icon: LucideIcon }[]> = {
  Changes: [
    { section: 'propagation', label: 'Propagation', icon: RadioTower },
    { section: 'history', label: 'History', icon: History },
    { section: 'rollouts', label: 'Rollouts', icon: Layers },
  ],
  Configuration: [
    { section: 'records', label: 'Records', icon: List },
    { section: 'waf', label: 'WAF', icon: Shield },
    { section: 'tls', label: 'TLS', icon: Lock },
    { section: 'settings', label: 'Settings', icon: SlidersHorizontal },
  ],
};

export function Layout({ children }: { children: ReactNode }): ReactNode {
  return <main className={classes.main}>{children}</main>;
}

export function ZoneLayout({ children, ...zone }: ZoneRef & { children: ReactNode }): ReactNode {
  const { section: current } = useParams();
  return (
    <div className={classes.withSidebar}>
      <nav aria-label="Zone" className={classes.sidebar}>
        <div>
          <Link href={orgPath(zone.org)} className={classes.back}>
            <ChevronLeft size={14} />
            All zones
          </Link>
          <p className={classes.zoneName}>{printable(zone.zone)}</p>
        </div>
        {Object.entries(SECTIONS).map(([group, links]) => (
          <div key={group} className={classes.group}>
            <p>{group}</p>
            {links.map(({ section, label, icon: Icon }) => (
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
      <Layout>{children}</Layout>
    </div>
  );
}

interface PageHeadingProps {
  title: string;
  /** What the page is about, for the browser's tab. */
  subject?: string;
  description: ReactNode;
  children?: ReactNode;
}

export function PageHeading(props: PageHeadingProps): ReactNode {
  const { title, subject, description, children } = props;
  useDocumentTitle([title, subject, 'Tidemark'].filter(Boolean).join(' · '));
  const heading = useRef<HTMLHeadingElement>(null);
  // A new heading means a new page, and the router leaves the scroll position as it was.
  useEffect(() => {
    scrollTo({ top: 0 });
    // The link or button that led here may be gone, and the keyboard focus with it.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div className={classes.heading}>
      <div>
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        <p>{description}</p>
      </div>
      {children}
    </div>
  );
}
