import { expect, test } from 'vitest';
import { fileFormat } from './edges/folder/formats.ts';
import { toJson } from './state/zone-record.ts';

const json = fileFormat('json', { nameservers: ['ns1.example.net'] });
const textOf = (chunks: Buffer[]) => Buffer.concat(chunks).toString();

test.for([0, 1, 250, 251, 1000])(
  '%i sets in blocks give the JSON of the whole, also after edits',
  (count) => {
    const sets = Array.from({ length: count }, (_unused, place) => {
      return { name: `h${place}`, type: 'TXT', ttl: 60, content: [`café "records":[] ${place}`] };
    });
    const added = { name: 'a', type: 'A', ttl: 60, content: ['192.0.2.1'] };
    for (const records of [sets, sets.slice(250), [added, ...sets], sets.slice(1)]) {
      const desired = {
        zone_id: 'z',
        name: 'example.com',
        version: 1,
        serial: 7,
        records,
        settings: {},
      };
      const record = { name: 'example.com', desired, good: 'desired', comparable: true };
      expect(textOf(toJson(record))).toBe(JSON.stringify(record));
      expect(textOf(json.render(desired, null))).toBe(`${JSON.stringify(desired, null, 2)}\n`);
    }
  },
);

test('the serial of a file that is replaced is found however far down it stands', () => {
  const zone = fileFormat('zone', { nameservers: ['ns1.example.net'] });
  for (let length = 4060; length < 4100; length++) {
    const file = Buffer.from(`${';'.repeat(length)}\n@ SOA ns. host. 2027010401 1 1 1 1\n`);
    expect(zone.serialIn(file)).toBe(2027010401);
  }
});
