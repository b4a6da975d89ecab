// Where each key is, on the keyboards that people know.

/** A layout is its rows, each from the left-hand key on, whichever way the script is written. */
const QWERTZ = "qwertzuiop asdfghjkl yxcvbnm";
const SWEDISH = "qwertyuiopå asdfghjklöä zxcvbnm";
const NORWEGIAN = "qwertyuiopå asdfghjkløæ zxcvbnm";

const BY_LANGUAGE: Record<string, string> = {
  be: "йцукенгшўзх фывапролджэ ячсмітьбюё",
  bg: "явертъуиопшщ асдфгхйклю зьцжбнмч",
  bs: QWERTZ,
  cs: QWERTZ,
  da: "qwertyuiopå asdfghjklæø zxcvbnm",
  de: "qwertzuiopü asdfghjklöä yxcvbnmß",
  es: "qwertyuiop asdfghjklñ zxcvbnm",
  fa: "ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزژرذدپو",
  fi: SWEDISH,
  fr: "azertyuiop qsdfghjklm wxcvbn",
  hr: QWERTZ,
  hu: QWERTZ,
  nb: NORWEGIAN,
  nn: NORWEGIAN,
  no: NORWEGIAN,
  pt: "qwertyuiop asdfghjklç zxcvbnm",
  sk: QWERTZ,
  sl: QWERTZ,
  sr: "љњертзуиопшђ асдфгхјклчћ џцвбнмж",
  sv: SWEDISH,
  tr: "qwertyuıopğü asdfghjklşi zxcvbnmöç",
  uk: "йцукенгшщзхї фівапролджє ячсмитьбюґ",
};

const BY_SCRIPT = [
  "1234567890 +-*/=",
  "qwertyuiop asdfghjkl zxcvbnm",
  "йцукенгшщзхъ фывапролджэ ячсмитьбюё",
  "ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
  "קראטוןםפ שדגכעיחלךף זסבהנמצתץ",
  "ضصثقفغعهخحجد شسيبلاتنمكط ذئءؤرىةوزظ",
  "ქწერტყუიოპ ასდფგჰჯკლ ზხცვბნმ",
  "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",
  "あかさたなはまやらわ いきしちにひみゆりを うくすつぬふむよるん えけせてねへめれー おこそとのほもろ",
];

/** A layout is used if the alphabet has this share of its keys. */
const ENOUGH = 0.7;

function evenRows(ids: string[], most: number): string[][] {
  const count = Math.ceil(ids.length / most);
  const size = Math.ceil(ids.length / count);
  return Array.from({ length: count }, (_, row) => ids.slice(row * size, (row + 1) * size));
}

/** Every id in a row, each row in the order of reading. Ids that the layout lacks come above it. */
export function keyRows(language: string, ids: string[], direction: "ltr" | "rtl"): string[][] {
  const known = (keys: string): string[] => [...keys].filter((key) => ids.includes(key));
  const layouts = [BY_LANGUAGE[language.split("-")[0] ?? ""] ?? [], BY_SCRIPT].flat();
  const layout = layouts.find((keys) => known(keys).length >= ENOUGH * keys.replaceAll(" ", "").length);
  if (!layout) return evenRows(ids, 9);
  const rows = layout
    .split(" ")
    .map(known)
    .map((row) => (direction === "rtl" ? row.toReversed() : row));
  return [
    ...evenRows(
      ids.filter((id) => !rows.flat().includes(id)),
      11,
    ),
    ...rows,
  ];
}
