import { Checkbox, Group, TextInput } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { DEFAULT_BAKE, DEFAULT_WAVES, WaveSizes } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { DurationInput, readDurationMs } from '../ui/duration-input.tsx';

interface Chosen {
  reason: string;
  /** Null until the user has touched the box. From then on it stays, and so keeps the focus. */
  wantsRollout: boolean | null;
  waves: string;
  bake: string;
  manual: boolean;
}

/** What the user says in a review. It is kept apart from the review, so that Back loses none of it. */
export interface Choices extends Chosen {
  choose(changed: Partial<Chosen>): void;
}

export interface RolloutPlan {
  waves: string[];
  bake: string;
  manual: boolean;
}

export function useChoices(): Choices {
  const usual = { waves: DEFAULT_WAVES.join(', '), bake: DEFAULT_BAKE, manual: false };
  const [chosen, choose] = useSetState<Chosen>({ reason: '', wantsRollout: null, ...usual });
  return { ...chosen, choose };
}

function readWaves(text: string): ReturnType<typeof WaveSizes.safeParse> {
  return WaveSizes.safeParse(text.split(/[ ,]+/).filter(Boolean));
}

/** Null while a field is not valid. */
export function rolloutPlanOf({ bake, manual, ...choices }: Choices): RolloutPlan | null {
  const waves = readWaves(choices.waves).data;
  return waves && readDurationMs(bake) !== null ? { waves, bake, manual } : null;
}

export function RolloutPlanFields({
  choices,
  isFixed,
}: {
  choices: Choices;
  isFixed: boolean;
}): ReactNode {
  const { waves, bake, manual, choose } = choices;
  return (
    <>
      <Group grow align="start">
        <TextInput
          label="Waves"
          description="Then all the rest"
          error={readWaves(waves).error?.issues[0]?.message}
          readOnly={isFixed}
          value={waves}
          onChange={(event) => choose({ waves: event.currentTarget.value })}
        />
        <DurationInput
          label="Watch each for"
          description="Like 30s or 5m"
          required
          readOnly={isFixed}
          value={bake}
          onChange={(event) => choose({ bake: event.currentTarget.value })}
        />
      </Group>
      <Checkbox
        label="Pause after each wave"
        disabled={isFixed}
        checked={manual}
        onChange={(event) => choose({ manual: event.currentTarget.checked })}
      />
    </>
  );
}
