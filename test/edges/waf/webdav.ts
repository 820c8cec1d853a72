import type { Sample } from './requests.ts';

const XML = 'application/xml; charset=utf-8';
const TOKEN = 'opaquelocktoken:e71d4fae-5dec-22d6-fea5-00a0c91e6be4';
const CALENDAR = 'xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"';

function dav(method: string, path: string, headers = {}, lines?: string[], type = XML): Sample {
  const typed = lines && type ? { 'content-type': type } : {};
  const client = { 'user-agent': 'DAVx5/4.4 (dav4jvm; okhttp/4.12.0) Android/14', accept: '*/*' };
  const name = `${method} ${path} ${lines ? type : ''}`;
  return {
    name,
    method,
    path,
    headers: { ...client, ...typed, ...headers },
    body: lines?.join('\r\n'),
  };
}

const xml = (...lines: string[]) => ['<?xml version="1.0" encoding="utf-8"?>', ...lines, ''];

const PROPFIND = xml(
  `<d:propfind ${CALENDAR}>`,
  '  <d:prop>',
  '    <d:displayname/>',
  '    <d:getetag/>',
  '    <c:calendar-home-set/>',
  '  </d:prop>',
  '</d:propfind>',
);

const EVENT = [
  'BEGIN:VCALENDAR',
  'VERSION:2.0',
  'PRODID:-//Example Corp.//CalDAV Client//EN',
  'BEGIN:VTIMEZONE',
  'TZID:Europe/Madrid',
  'BEGIN:STANDARD',
  'TZOFFSETFROM:+0200',
  'RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU',
  'END:STANDARD',
  'END:VTIMEZONE',
  'BEGIN:VEVENT',
  'UID:20270105T090000Z-123401@example.com',
  'DTSTART;TZID=Europe/Madrid:20270105T100000',
  'SUMMARY:Planning\\, second round',
  'LOCATION:Room 4',
  'DESCRIPTION:Bring the figures.\\nSee https://example.com/plan?id=4',
  'ORGANIZER;CN="Front desk":mailto:desk@example.com',
  'ATTENDEE;PARTSTAT=NEEDS-ACTION;RSVP=TRUE;CN=Sales:mailto:sales@example.com',
  'STATUS:CONFIRMED',
  'BEGIN:VALARM',
  'TRIGGER;RELATED=START:-PT15M',
  'END:VALARM',
  'END:VEVENT',
  'END:VCALENDAR',
  '',
];

const CARD = [
  'BEGIN:VCARD',
  'VERSION:3.0',
  'FN:Front desk',
  'N:desk;Front;;;',
  'EMAIL;TYPE=INTERNET,WORK:desk@example.com',
  'TEL;TYPE=CELL:+34 600 000 000',
  'ADR;TYPE=WORK:;;Calle Mayor 1;Madrid;;28013;Spain',
  'PHOTO;ENCODING=b;TYPE=JPEG:/9j/4AAQSkZJRgABAQEASABIAAD/2wBDAAMCAgICAgMCAgIDAwMD',
  ' BAYEBAQEBAgGBgUGCQgKCgkICQkKDA8MCgsOCwkJDRENDg8QEBEQCgwSExIQEw8QEBD/wA==',
  'END:VCARD',
  '',
];

/** Model-written after RFC 4918, RFC 4791 and RFC 6352. */
export const WEBDAV: Sample[] = [
  dav('OPTIONS', '/dav/'),
  dav('PROPFIND', '/dav/', { depth: '1' }),
  ...[
    XML,
    'text/xml',
    'text/xml; charset="utf-8"',
    'application/xml; charset="utf-8"',
    '',
    'application/x-www-form-urlencoded',
  ].map((type) => dav('PROPFIND', '/dav/files/', { depth: '1' }, PROPFIND, type)),
  dav('PROPFIND', '/.well-known/caldav', { depth: '0' }, PROPFIND),
  dav(
    'PROPPATCH',
    '/dav/a.txt',
    {},
    xml(
      '<d:propertyupdate xmlns:d="DAV:" xmlns:z="urn:schemas-microsoft-com:">',
      '  <d:set><d:prop>',
      '    <z:Win32LastModifiedTime>Tue, 05 Jan 2027 10:00:00 GMT</z:Win32LastModifiedTime>',
      '  </d:prop></d:set>',
      '</d:propertyupdate>',
    ),
  ),
  dav('MKCOL', '/dav/New%20folder/'),
  dav('COPY', '/dav/a.txt', {
    destination: 'https://files.example/dav/a%20(copy).txt',
    overwrite: 'F',
  }),
  dav('MOVE', '/dav/a.txt', { destination: 'http://files.example/dav/b.txt', if: `(<${TOKEN}>)` }),
  dav(
    'LOCK',
    '/dav/a.docx',
    { timeout: 'Second-3600' },
    xml(
      '<d:lockinfo xmlns:d="DAV:">',
      '  <d:lockscope><d:exclusive/></d:lockscope>',
      '  <d:locktype><d:write/></d:locktype>',
      '  <d:owner><d:href>http://example.com/~desk/contact.html</d:href></d:owner>',
      '</d:lockinfo>',
    ),
  ),
  dav(
    'PUT',
    '/dav/a.txt',
    { if: `<https://files.example/dav/a.txt> (<${TOKEN}> ["abc"])` },
    ['Hello', 'again'],
    'text/plain',
  ),
  dav('UNLOCK', '/dav/a.docx', { 'lock-token': `<${TOKEN}>` }),
  dav(
    'MKCALENDAR',
    '/dav/calendars/work/',
    {},
    xml(
      `<c:mkcalendar ${CALENDAR}><d:set><d:prop>`,
      '  <d:displayname>Work</d:displayname>',
      `  <c:calendar-timezone><![CDATA[${[...EVENT.slice(0, 10), 'END:VCALENDAR'].join('\r\n')}]]></c:calendar-timezone>`,
      '</d:prop></d:set></c:mkcalendar>',
    ),
  ),
  dav(
    'REPORT',
    '/dav/calendars/work/',
    { depth: '1' },
    xml(
      `<c:calendar-query ${CALENDAR}>`,
      '  <d:prop><d:getetag/><c:calendar-data/></d:prop>',
      '  <c:filter><c:comp-filter name="VCALENDAR"><c:comp-filter name="VEVENT">',
      '    <c:time-range start="20270101T000000Z" end="20270201T000000Z"/>',
      '  </c:comp-filter></c:comp-filter></c:filter>',
      '</c:calendar-query>',
    ),
  ),
  dav(
    'REPORT',
    '/dav/contacts/',
    {},
    xml(
      '<a:addressbook-multiget xmlns:d="DAV:" xmlns:a="urn:ietf:params:xml:ns:carddav">',
      '  <d:prop><a:address-data content-type="text/vcard"/></d:prop>',
      '  <d:href>/dav/contacts/1.vcf</d:href>',
      '  <d:href>/dav/contacts/2.vcf</d:href>',
      '</a:addressbook-multiget>',
    ),
  ),
  dav(
    'REPORT',
    '/dav/sync/',
    {},
    xml(
      '<d:sync-collection xmlns:d="DAV:">',
      '  <d:sync-token>http://example.com/ns/sync/1234</d:sync-token>',
      '  <d:sync-level>1</d:sync-level>',
      '</d:sync-collection>',
    ),
  ),
  dav(
    'PUT',
    '/dav/calendars/work/1.ics',
    { 'if-none-match': '*' },
    EVENT,
    'text/calendar; charset=utf-8',
  ),
  dav(
    'PUT',
    '/dav/calendars/work/2.ics',
    {},
    EVENT,
    'text/calendar; charset=utf-8; component=VEVENT',
  ),
  dav('PUT', '/dav/contacts/1.vcf', { 'if-match': '"6f1c0e"' }, CARD, 'text/vcard; charset=utf-8'),
  dav('PUT', '/dav/contacts/2.vcf', {}, CARD, 'text/vcard; version=4.0'),
  dav('DELETE', '/dav/contacts/1.vcf'),
];
