import { carrying, type Sample } from './requests.ts';

// Model-written after the rules were tuned. Never tune on these: they show how the tuning carries over.

const TEXTS = [
  "Dear team,\n\nI can't log in since Tuesday's update (error 4012). I've cleared my cache; no luck.\n\nBest,\nMarta",
  'We ordered 3 chairs, but only 2 arrived -- could you check? Ref: INV-2026/0113',
  "Rock 'n' roll night @ Joe's, Fri 9pm. Tickets: 12 EUR (students 8)",
  'Time: 45 min. Serves 4-6. Set the oven to 180°C & bake until golden.',
  'Is the "Pro" plan > 10 seats? We have 12, maybe 15 by June.',
  'Delete my account, please. I no longer need it.',
  'Update: the parcel came today. Drop me a line if you need the receipt.',
  'Create a table for 8 people on Saturday, near the window if you can',
  'My cat is called Echo; more photos tomorrow!',
  'Dimensions 120x60x75 cm | weight 18 kg | colour: oak/white',
  'Great product!!! 10/10 would buy again <3<3',
  '**Note:** see [the guide](https://example.org/guide) and run `npm start` afterwards.',
  'Mr. & Mrs. D\'Souza, Flat #12, "The Elms", Stoke-on-Trent',
  'If x < 5 and y > 3, then the total (x + y) is at least 4, right?',
  'Sleep (8 hours), water & a walk: that is my whole routine.',
  'p@$$w0rd-Xy7*(q)',
  'The file is in C:\\Users\\Ana\\Documents\\report.docx',
  "C'est l'été : qu'est-ce qu'on fait aujourd'hui ?",
  "Dov'è l'ufficio? Un'amica m'ha detto ch'è in centro.",
  'Não recebi o e-mail de confirmação; o pedido nº 77 está pago.',
  'Het is ’s ochtends 8 uur in ’s-Hertogenbosch, zo’n 20 km verderop.',
  'Hyvää päivää! Tilaukseni ei ole vieläkään saapunut – mitä teen?',
  'Доброго дня! М’який стілець (арт. 15) ще є в наявності?',
  'سلام، سفارش من هنوز نرسیده است. لطفاً پیگیری کنید؟',
  'আমার অর্ডারটি এখনও আসেনি। দয়া করে দেখুন।',
  'வணக்கம், என் ஆர்டர் எப்போது வரும்?',
  'გამარჯობა, როდის მოვა ჩემი შეკვეთა?',
  '【至急】「請求書」の再発行をお願いします（１０月分）。',
  '請問：這款有“黑色”嗎？價格是 NT$1,200 嗎？',
  'Habari, naomba kubadilisha anwani yangu. Asante sana',
];

export const HELD_OUT: Sample[] = TEXTS.flatMap(carrying);
