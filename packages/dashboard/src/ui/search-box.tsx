import { TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './ui.module.css';

interface SearchBoxProps {
  label: string;
  value: string;
  miw?: string;
  onChange(value: string): void;
}

export function SearchBox({ label, onChange, ...rest }: SearchBoxProps): ReactNode {
  return (
    <TextInput
      type="search"
      className={classes.search}
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={15} />}
      maxLength={253}
      autoCapitalize="none"
      spellCheck={false}
      onChange={(event) => onChange(event.currentTarget.value)}
      {...rest}
    />
  );
}
