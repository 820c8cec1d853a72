import { SmallButton } from './controls.tsx';
import type { Column } from './table.tsx';

/** One button in each row. `nameOf` tells a screen reader which row it is for. */
export function actionColumn<Row>(
  verb: string,
  nameOf: (row: Row) => string,
  onClick: (row: Row) => void,
): Column<Row> {
  return {
    label: 'Actions',
    width: '104px',
    render: (row) => (
      <SmallButton aria-label={`${verb} ${nameOf(row)}`} onClick={() => onClick(row)}>
        {verb}
      </SmallButton>
    ),
  };
}
