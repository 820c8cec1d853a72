// Where the Core Rule Set is too strict for ordinary sites. test/edges/waf has the requests that show it.

/** Off at every level: they refuse well-formed requests, or any text that is not ASCII. */
export const RULES_OFF = {
  'an apostrophe, = or ; in the name of an upload': [920120, 920121],
  'any media type but forms, JSON and XML': [920420],
  'Range requests, and a repeated field such as checkboxes': [921230, 921170, 921180],
  'a field named like session_id, as payment pages return it': [943110, 943120],
  'the bytes of UTF-8, taken for quotes, tags or symbols': [
    920260, 920272, 941310, 942110, 942420, 942430, 942431, 942460,
  ],
};

/** On only at `high`: they match ordinary prose, links, tokens or HTTP clients. */
export const RULES_ONLY_AT_HIGH = {
  'HTTP libraries and crawlers': [913101, 913102],
  'a percent sign in text, or a URL in a URL': [920220, 920230, 920240, 931130],
  'a slash or a dollar sign near a word': [932200],
  'English words that are also SQL': [
    942120, 942130, 942150, 942210, 942380, 942390, 942400, 942410, 942480,
  ],
  'quotes and dashes near words': [942180, 942200, 942260, 942300, 942330, 942340, 942370, 942440],
  '0x within a random token': [942450],
};

/** GraphQL is code, and these take its braces, brackets and field names for a shell's or SQL's. */
export const RULES_OFF_FOR_GRAPHQL = [932100, 932105, 932110, 932115, 933160, 942190, 942360];

/** JSON lines have no parser, so these meet the format's own quotes. */
export const RULES_OFF_FOR_JSON_LINES = [942260, 942330, 942340, 942370, 942490];

export const FIELDS_LEFT_OUT = [
  // A desktop program signs in through a loopback address.
  { rule: 931100, target: 'ARGS:redirect_uri' },
  // OData.
  { rule: 942360, target: String.raw`ARGS_NAMES:/^\$select$/` },
];

/**
 * The Core Rule Set's, less Accept-Charset, Content-Range, If and Lock-Token, which SDKs, uploads and WebDAV send.
 * Content-Encoding is refused only where it would hide a body that is inspected.
 */
export const RESTRICTED_HEADERS = '/proxy/';

/** Those of HTTP, and of WebDAV, CalDAV and CardDAV. */
export const ALLOWED_METHODS = `GET HEAD POST OPTIONS PUT PATCH DELETE PROPFIND PROPPATCH MKCOL COPY
  MOVE LOCK UNLOCK REPORT SEARCH ACL MKCALENDAR`.split(/\s+/);

/** Source, settings, backups and keys. The Core Rule Set's list has .com, which ends many paths. */
export const RESTRICTED_EXTENSIONS = `asa asax ascx backup bak bat cdx cfg cmd config conf cs csproj
  dat db dbf dll htr htw ida idc idq inc ini key licx lnk log mdb old pass pdb pol printer pwd rdb
  resources resx sql swp sys vb vbs vbproj vsdisco webinfo`.split(/\s+/);
