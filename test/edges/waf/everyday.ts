import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { carrying, multipart, post, type Sample } from './requests.ts';

// Model-written, to resemble what browsers, SDKs and webhook senders send. The rules are tuned on it.

/** The same bytes on every run, with no pattern in them. */
export function noise(length: number, seed = 'noise'): Buffer {
  return createHash('shake256', { outputLength: length }).update(seed).digest();
}

const TEXTS_IN_MANY_LANGUAGES = [
  'café',
  'Hola, ¿podéis enviarme la factura de marzo? ¡Muchas gracias!',
  'Bonjour,\nje voudrais savoir où en est ma commande.\nÀ bientôt, Zoë',
  'Grüße aus Köln, die Größe passt leider nicht. Straße: Äußere Kanalstraße 5',
  'Dzień dobry, proszę o zmianę terminu. Zażółć gęślą jaźń',
  'Здравствуйте, подскажите, пожалуйста, когда придёт заказ?',
  'Καλημέρα, θα ήθελα να αλλάξω τη διεύθυνσή μου.',
  'مرحبا، أود الاستفسار عن موعد التسليم',
  'שלום, מתי ההזמנה תגיע?',
  'नमस्ते, मेरा ऑर्डर कब आएगा?',
  'お問い合わせありがとうございます。サイズはＭ（１６０ｃｍ）でお願いします！',
  '你好，请问订单什么时候发货？谢谢！',
  '안녕하세요, 배송은 언제 시작되나요?',
  'Xin chào, tôi muốn đổi sản phẩm này.',
  'สวัสดีครับ ขอสอบถามเรื่องการจัดส่ง',
  'Merhaba, siparişim ne zaman ulaşır? Teşekkürler',
  'Love it 😍🎉 five stars',
];

const TEXTS_WITH_PUNCTUATION = [
  "Hi -- I'm Sean O'Brien & I'd like a quote (50 units) [urgent]. It's for Tom's shop.",
  "L'hôtel n'était pas prêt, et j'ai dû attendre jusqu'à 18 h.",
  'She said "it works" and then "it doesn\'t"; which is it?',
  'Price: $19.99 + 21% VAT = $24.19. Is that right?',
  'Please select a size from the list and update my order where possible.',
  'Call me on +34 600 123 456 or write to ana.garcia+shop@example.org',
  'See https://example.org/docs/start?lang=en&page=2#install for details.',
  'Thanks!\n\n-- \nAna García\nHead of R&D | Example S.L.',
  'Order #4821: 2 x 27" monitors, 1 x cable (3 m), 50% off',
  'I <3 this :) but the zip broke... 4/5',
  'Is it black or white? I like both, and 1 or 2 would do.',
  'The student union meets at 5 and the drop-in is at table 3.',
  '- milk\n- eggs (12)\n- flour, 1 kg\n* optional: sugar',
  "Apt. 4B, 12 St. John's Rd., Dún Laoghaire",
  'Tr0ub4dor&3!x#9$Lq',
  'Meeting 10:30-11:15; room A/B; bring ID, please!',
];

const JWT = `eyJhbGciOiJSUzI1NiJ9.${noise(300, 'claims').toString('base64url')}.${noise(256, 'signature').toString('base64url')}`;
const FORM = 'application/x-www-form-urlencoded';
const JSON_TYPE = 'application/json';
const get = (path: string, headers = {}): Sample => ({
  name: `GET ${path} ${JSON.stringify(headers)}`.slice(0, 120),
  path,
  headers,
});
const query = (path: string, fields: Record<string, string>) =>
  get(`${path}?${new URLSearchParams(fields)}`);
const json = (name: string, value: unknown, more = {}, type = JSON_TYPE) =>
  post(name, type, JSON.stringify(value), more);
const upload = (file: string, type: string, value: string | Buffer) =>
  multipart(`upload ${file}`, [
    { field: 'title', value: 'My file' },
    { field: 'attachment[]', file, type, value },
  ]);
const PNG = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), noise(40_000)]);

/** Valid in form, and with nothing but words in them. These pass at every level. */
export const WELL_FORMED: Sample[] = [
  ...TEXTS_IN_MANY_LANGUAGES.flatMap(carrying),
  get('/'),
  get('/assets/app.3f9a1c.js'),
  get('/blog/2026/10/caf%C3%A9-con-leche'),
  get('/%E5%95%86%E5%93%81/123'),
  get('/products?page=2&sort=price&colour=red&colour=blue'),
  get('/video.mp4', { range: 'bytes=0-1048575' }),
  get('/', {
    'cache-control': 'max-age=0',
    'if-none-match': 'W/"5e-1a2b"',
    'if-modified-since': 'Tue, 27 Oct 2026 10:15:02 GMT',
  }),
  get('/', { x_api_key: 'abc123' }),
  get('/', {
    cookie: [1, 2, 3, 4, 5]
      .map((n) => `part${n}=${noise(1250, `${n}`).toString('hex')}`)
      .join('; '),
  }),
  {
    ...get('/api/items', {
      origin: 'https://app.example.org',
      'access-control-request-method': 'PUT',
    }),
    method: 'OPTIONS',
  },
  { ...get('/api/items/7'), name: 'DELETE', method: 'DELETE' },
  { name: 'empty POST', method: 'POST', path: '/logout', body: '' },
  upload('photo.png', 'image/png', PNG),
  upload("today's notes.txt", 'text/plain', 'Buy milk.\nCall Ana.\n'),
  upload('Résumé (final) v2.pdf', 'application/pdf', noise(2_000_000)),
  upload('写真 2026=10;27.jpg', 'image/jpeg', noise(5000)),
  upload('', 'application/octet-stream', ''),
  json(
    'merge patch',
    { title: 'New', tags: null },
    { method: 'PATCH' },
    'application/merge-patch+json',
  ),
  json(
    'json patch',
    [{ op: 'replace', path: '/title', value: 'New' }],
    { method: 'PATCH' },
    'application/json-patch+json',
  ),
  json(
    'JSON:API',
    { data: { type: 'articles', attributes: { title: 'Hello' } } },
    {},
    'application/vnd.api+json',
  ),
  json(
    'JSON with a charset',
    { items: [{ id: 1 }, { id: 2 }] },
    {},
    'application/json; charset=UTF-8',
  ),
  json('a long list', { items: Array.from({ length: 1500 }, (_unused, id) => ({ id, count: 2 })) }),
  post('JSON lines', 'application/x-ndjson', '{"id":1}\n{"id":2}\n'),
  post('CSV', 'text/csv', 'name,city\nAna,Madrid\nLi,北京\n'),
  post(
    'XML',
    'application/xml',
    '<?xml version="1.0" encoding="UTF-8"?>\n<order>\n  <city>Köln</city>\n</order>',
  ),
  post('bytes', 'application/octet-stream', noise(3_000_000)),
  post('PUT of an image', 'image/png', PNG, { method: 'PUT' }),
  post('a chunk of a video', 'video/mp4', noise(9000), {
    method: 'PUT',
    headers: { 'content-range': 'bytes 0-8999/90000' },
  }),
  post('resumable upload', 'application/offset+octet-stream', noise(9000), {
    method: 'PATCH',
    headers: { 'upload-offset': '0' },
  }),
  post('protobuf', 'application/x-protobuf', noise(200)),
  post('gRPC-Web', 'application/grpc-web+proto', noise(200)),
  post('git push', 'application/x-git-receive-pack-request', gzipSync(noise(900))),
];

/** All of these pass at `low` and `medium`. */
export const EVERYDAY: Sample[] = [
  ...WELL_FORMED,
  ...TEXTS_WITH_PUNCTUATION.flatMap(carrying),
  query('/login', { redirect_uri: 'https://app.example.org/callback?next=/home&tab=2' }),
  query('/oauth/authorize', {
    response_type: 'code',
    client_id: 's6BhdRkqt3',
    redirect_uri: 'http://127.0.0.1:53682/callback',
    scope: 'openid profile email https://api.example.org/auth/calendar.readonly',
    state: noise(32, 'state').toString('base64url'),
    code_challenge: noise(32, 'challenge').toString('base64url'),
  }),
  query('/callback', {
    code: `4/0A${noise(50).toString('base64url')}`,
    state: 'a--b_0x1f',
    session_state: 'c1d2',
  }),
  query('/checkout/done', { session_id: 'cs_test_a1B2c3D4' }),
  query('/', {
    utm_source: 'newsletter',
    utm_campaign: 'autumn|sale',
    gclid: noise(60, 'click').toString('base64url'),
  }),
  query('/api/articles', {
    'filter[author.name]': 'Ana',
    'page[size]': '20',
    include: 'author,comments',
    sort: '-created',
  }),
  query('/odata/Products', {
    $filter: "Price gt 20 and Name eq 'Milk'",
    $select: 'Name,Price',
    $orderby: 'Price desc',
  }),
  query('/api/items', { where: '{"status":"open","count":{"gt":3}}' }),
  query('/graphql', { query: '{ viewer { login } }', variables: '{"first":10}' }),
  get('/users/ana@example.com'),
  get('/domains/example.com'),
  get('/.well-known/openid-configuration'),
  get('/offers/100%25-cotton?off=50%25'),
  get('/', { referer: "https://search.example/?q=tom's+%22best%22+shop&oq=tom's" }),
  get('/', {
    cookie: `_ga=GA1.2.1234.5678; session=${JWT}; consent={"ads":false,"stats":true}; prefs=${encodeURIComponent('{"theme":"dark"}')}`,
  }),
  get('/', {
    cookie: `_app_session=${encodeURIComponent(noise(90).toString('base64'))}--${noise(20).toString('hex')}`,
  }),
  get('/api/me', { authorization: `Bearer ${JWT}`, accept: 'application/json' }),
  get('/api/me', { 'user-agent': 'python-requests/2.32.3', accept: '*/*' }),
  get('/api/me', { 'user-agent': 'curl/8.9.1', accept: '*/*' }),
  get('/api/me', { 'user-agent': 'Go-http-client/1.1', accept: '' }),
  get('/api/me', { 'user-agent': 'Ktor client', 'accept-charset': 'UTF-8' }),
  get('/api/me', { 'user-agent': '', accept: '' }),
  get('/', {
    'user-agent': 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
  }),
  post(
    'token request',
    FORM,
    `grant_type=refresh_token&refresh_token=${JWT}&redirect_uri=https%3A%2F%2Fapp.example.org%2Fcb`,
  ),
  post(
    'SAML',
    FORM,
    `${new URLSearchParams({ SAMLResponse: noise(4000).toString('base64'), RelayState: 'https://app.example.org/' })}`,
  ),
  post(
    'nested form',
    FORM,
    `${new URLSearchParams({ 'user[email]': 'a@example.org', 'user[address][city]': "L'Aquila", utf8: '✓' })}`,
  ),
  post('Latin-1 form', `${FORM}; charset=ISO-8859-1`, 'city=K%F6ln'),
  json('GraphQL query', {
    operationName: 'Orders',
    query:
      'query Orders($first: Int!, $after: String) {\n  orders(first: $first, after: $after, status: "OPEN") {\n    edges { node { id ...Parts __typename } }\n  }\n}\nfragment Parts on Order { total }',
    variables: { first: 10, after: 'Y3Vyc29yOjEw' },
  }),
  json('GraphQL mutation', {
    query: 'mutation ($input: UpdateUserInput!) { updateUser(input: $input) { user { id } } }',
    variables: { input: { name: "D'Arcy" } },
  }),
  post(
    'bare GraphQL',
    'application/graphql',
    '{ user(id: "4") { name friends(first: 3) { name } } }',
  ),
  post(
    'beacon',
    'text/plain;charset=UTF-8',
    JSON.stringify({ name: 'pageview', url: 'https://example.org/a?b=1&c=2', width: 1280 }),
  ),
  json(
    'CSP report',
    {
      'csp-report': {
        'document-uri': 'https://example.org/',
        'violated-directive': "script-src 'self'",
      },
    },
    {},
    'application/csp-report',
  ),
  json(
    'push webhook',
    {
      ref: 'refs/heads/main',
      after: noise(20).toString('hex'),
      repository: {
        clone_url: 'https://git.example.org/acme/site.git',
        commits_url: 'https://git.example.org/acme/site/commits{/sha}',
      },
      commits: [
        {
          message: "Fix the footer's links (#42)\n\nSigned-off-by: Ana <ana@example.org>",
          modified: ['src/footer.tsx', 'README.md'],
        },
      ],
    },
    {
      headers: {
        'user-agent': 'GitHub-Hookshot/8e03811',
        'x-hub-signature-256': `sha256=${noise(32).toString('hex')}`,
      },
    },
  ),
  json(
    'payment webhook',
    {
      id: 'evt_1NG8Du2eZvKYlo2C',
      type: 'invoice.paid',
      data: {
        object: {
          amount: 1999,
          description: '1 × Pro (at €19.99 / month)',
          hosted_invoice_url: 'https://pay.example.org/i/acct_1/test_0xAb12?s=ap',
        },
      },
    },
    { headers: { 'stripe-signature': `t=1792829702,v1=${noise(32).toString('hex')}` } },
  ),
  post(
    'chat command',
    FORM,
    `${new URLSearchParams({ command: '/deploy', text: 'site --env prod', response_url: 'https://hooks.example.org/commands/T1/2/abc' })}`,
  ),
  post(
    'SOAP',
    'text/xml; charset=utf-8',
    '<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body><GetPrice><Item>Apples &amp; pears</Item></GetPrice></s:Body></s:Envelope>',
  ),
];
