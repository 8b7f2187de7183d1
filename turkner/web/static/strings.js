// Every phrase of the page, as [Turkish, English].

const PHRASES = {
  tagline: [
    "Yazıldığı gibi Türkçede adlar ve ilişkiler",
    "Names and relations in Turkish as people write it",
  ],
  analyze: ["Çözümle", "Analyze"],
  choose: ["Dosya seç", "Choose files"],
  drop: ["Dosyaları bırakın", "Drop your files"],
  examples: ["Örnekler:", "Examples:"],
  mixed: ["Karışık", "Mixed"],
  tweets: ["Tweet", "Tweets"],
  speech: ["Konuşma", "Speech"],
  namesTitle: ["Adlar", "Names"],
  namesIntro: [
    "Kişi, yer, kurum, tarih ve tutarlar; büyük harf, kesme işareti ve Türkçe karakter olmasa da.",
    "People, places, organizations, dates and amounts, even without capitals or Turkish letters.",
  ],
  relationsIntro: [
    "Kim nerede doğdu, neyi kurdu, nerede çalışıyor? Bir ada tıklayın, cümlelerini okuyun.",
    "Who was born where, founded what, works for whom. Click a name to read its sentences.",
  ],
  teachTitle: ["Düzeltmeler", "Corrections"],
  spelling: ["Standart yazım", "Standard spelling"],
  undo: ["Geri al", "Undo"],
  close: ["Kapat", "Close"],
  relations: ["İlişkiler", "Relations"],
  noRelations: ["Bu metinde ilişki bulunamadı.", "No relations were found in this text."],
  entities: ["Varlıklar", "Entities"],
  noEntities: ["Bu metinde varlık bulunamadı.", "No entities were found in this text."],
  someOf: ["{1} içinden {0}", "{0} of {1}"],
  score: ["güven %{0}", "score {0}%"],
  percent: ["%{0}", "{0}%"],
  corrected: ["düzeltildi", "corrected"],
  empty: ["{0}: içinde metin yok.", "{0}: holds no text."],
  encrypted: [
    "{0}: şifreli bir PDF. Parolasıyla açıp şifresiz bir kopyasını kaydedin.",
    "{0}: is an encrypted PDF. Open it with its password and save an unprotected copy.",
  ],
  scanned: [
    "{0}: taranmış bir PDF, içinde metin yok. Önce OCR uygulayın.",
    "{0}: is a scanned PDF, with no text in it. Run OCR first.",
  ],
  long: [
    "{0}: bu sayfa için çok büyük. Bölün ya da turkner komutunu kullanın.",
    "{0}: is too large for this page. Split it, or use the turkner command.",
  ],
  heavy: [
    "{0}: okumak için çok fazla bellek ya da zaman gerekiyor. Yeniden dışa aktarın.",
    "{0}: takes too much memory or time to read. Export it again.",
  ],
  offline: [
    "Sunucuya ulaşılamıyor. turkner serve çalışıyor mu?",
    "The service does not answer. Is turkner serve running?",
  ],
  placeholder: [
    "Türkçe bir metin yapıştırın ya da dosya bırakın: Word, PDF, Excel, CSV, web sayfası, altyazı, metin",
    "Paste Turkish text, or drop files: Word, PDF, Excel, CSV, web pages, subtitles, plain text",
  ],
  teachIntro: [
    "Bir hatayı metni seçerek düzeltin, kendi etiketlerinizi ekleyin ve modeli tek düğmeyle eğitin.",
    "Fix a mistake by selecting text, add labels of your own, and train the model with one button.",
  ],
  text: ["Metin", "Text"],
  typed: ["Metin kutusu", "Text box"],
  textCount: ["{0} metin", "{0} texts"],
  cancel: ["İptal", "Cancel"],
  further: ["Tüm etiketler", "All labels"],
  hint: [
    "Düzeltmek için bir varlığa tıklayın ya da metni seçin. Klavyeyle: ← → ve Enter.",
    "Click an entity or select text to correct it. By keyboard: ← → and Enter.",
  ],
  download: ["JSONL indir", "Download JSONL"],
  downloadWorkbook: ["Excel dosyasını indir", "Download workbook"],
  showMore: ["Devamını göster ({0})", "Show more ({0})"],
  drawMore: ["Daha fazlasını çiz", "Draw more"],

  redacted: ["Gizlenmiş kopya", "Redacted copy"],
  style: ["Yerine", "Replace with"],
  placeholders: ["yer tutucular", "placeholders"],
  surrogates: ["uydurma adlar", "invented names"],
  masks: ["maske", "a mask"],
  redactedHint: [
    "Paylaşmadan önce okuyun. Gözden kaçan bir adı metinde kişi olarak işaretlerseniz burada da gizlenir.",
    "Read it before you share it. If a name was missed, mark it as a person in the text to hide it here.",
  ],
  downloadRedacted: ["Kopyayı indir", "Download the copy"],

  facts: ["Olgular", "Facts"],
  head: ["Özne", "Subject"],
  relation: ["İlişki", "Relation"],
  tail: ["Nesne", "Object"],
  role: ["Görev", "Role"],
  scoreTitle: ["Güven", "Score"],
  evidence: ["Kanıt", "Evidence"],
  guessedForms: ["Tahminle birleştirildi: {0}", "Joined on a guess: {0}"],
  guessed: ["“{0}” tahminle {1} sayıldı.", "“{0}” is guessed to be {1}."],
  split: ["Ayrı tut", "Keep apart"],
  keptApart: ["“{0}”, {1} değil", "“{0}” is not {1}"],

  markAs: ["Bir etiket seçin", "Choose a label"],
  remove: ["Kaldır", "Remove"],
  newLabel: ["Yeni etiket", "New label"],
  add: ["Ekle", "Add"],
  everywhere: ["Geçtiği her yerde (+{0})", "Every mention (+{0})"],
  corrections: ["Düzeltmeler", "Corrections"],
  noEntity: ["varlık değil", "no entity"],
  withdraw: ["Düzeltmeyi sil: {0}", "Delete the correction: {0}"],
  redo: ["Yinele", "Redo"],
  undone: ["Geri alındı: {0}", "Undone: {0}"],
  redone: ["Yinelendi: {0}", "Redone: {0}"],
  downloadCorrections: ["Düzeltmeleri indir", "Download corrections"],
  train: ["Eğit", "Train"],
  training: ["Model eğitiliyor…", "Training the model…"],
  trainHint: [
    "Eğit, modeli yalnızca bu sekme için düzeltmelerinize uyarlar.",
    "Train adapts the model to your corrections, for this tab alone.",
  ],
  trained: [
    "Bu sekme sizin modelinizi kullanıyor. Öğrendiği düzeltmeler: {0} / {1}.",
    "This tab uses your model. It has learned {0} of {1} corrections.",
  ],
  trainAgain: ["Düzeltmeler o zamandan beri değişti.", "The corrections have changed since then."],
  downloadModel: ["Modeli indir", "Download model"],
  untrain: ["Sunucunun modeline dön", "Back to the served model"],
  kept: [
    "Bu tarayıcı düzeltmelerinizi ve cümlelerini saklar; açık metinler sekme kapanınca silinir.",
    "This browser keeps your corrections with their sentences, and the open texts until the tab is closed.",
  ],
  clear: ["Hepsini sil", "Clear everything"],
  confirmClear: [
    "Açık metinler, düzeltmeleriniz ({0}) ve eğittiğiniz model silinsin mi? Bu geri alınamaz.",
    "Delete the open texts, your corrections ({0}) and the model that you trained? This cannot be undone.",
  ],

  // Messages: {0} is the name of a file, and {1} what the service said of it.
  undecodable: ["{0}: UTF-8 değil. Kodlamasını seçin.", "{0}: is not UTF-8. Choose its encoding."],
  encoding: ["Kodlama", "Encoding"],
  noField: [
    "{0}: kayıtlarında text alanı yok. Metni taşıyan alanın adını yazın ({1}).",
    "{0}: its records have no field called text. Name the field that holds the text ({1}).",
  ],
  field: ["Alan adı", "Field"],
  readAgain: ["Oku", "Read it"],
  partlyScanned: [
    "{0}: taranmış sayfalar okunamadı ({1}). Önce OCR uygulayın.",
    "{0}: its scanned pages were not read ({1}). Run OCR first.",
  ],
  damaged: [
    "{0}: bozuk ya da adının söylediği türden değil. Açıp yeniden kaydedin.",
    "{0}: is damaged, or is not of the kind that its name says. Open it and save it again.",
  ],
  saveAs: [
    "{0}: bu biçim okunmuyor. Açıp parolasız olarak {1} biçiminde kaydedin.",
    "{0}: is in a format that is not read. Open it and save it as {1}, without a password.",
  ],
  rename: [
    "{0}: içeriği adına uymuyor. Uzantısını {1} yapın.",
    "{0}: its content does not fit its name. End the name in {1}.",
  ],
  markup: [
    "{0}: bu işaretleme biçimi okunmuyor. Metnini kopyalayıp kutuya yapıştırın.",
    "{0}: is markup that is not read. Copy its text and paste it into the box.",
  ],
  archive: [
    "{0}: bir arşiv. Açıp içindeki dosyaları bırakın.",
    "{0}: is an archive. Unpack it and drop its files.",
  ],
  picture: ["{0}: bir resim. Önce OCR uygulayın.", "{0}: is a picture. Run OCR on it first."],
  recording: [
    "{0}: bir ses ya da görüntü kaydı. Dökümünü ya da altyazısını bırakın.",
    "{0}: is a recording. Drop its transcript or its subtitles.",
  ],
  binary: [
    "{0}: metin dosyası değil. Metnini .txt olarak kaydedin.",
    "{0}: is not text. Save its text as .txt.",
  ],
  unreadable: [
    "{0}: açılamadı. Bir klasörse içindeki dosyaları bırakın.",
    "{0}: cannot be opened. If it is a folder, drop the files that are in it.",
  ],
  full: [
    "{0}: sayfaya sığmıyor. Başka dosyaları kapatın ya da turkner komutunu kullanın.",
    "{0}: does not fit beside the open files. Close some, or use the turkner command.",
  ],
  note: ["{0}: {1}", "{0}: {1}"],
  failed: ["{0}: olmadı ({1}).", "{0}: failed ({1})."],
  busy: [
    "{0}: sunucu meşgul. Birazdan yeniden deneyin.",
    "{0}: the service is busy. Try again in a moment.",
  ],
  tooMany: [
    "Bu kadar düzeltme sayfada eğitilemiyor. Düzeltmeleri indirip turkner train komutunu kullanın.",
    "These corrections are too many to train on here. Download them and use turkner train.",
  ],
  notKept: [
    "Sayfa yenilenirse yeniden açılması gerekir (tarayıcıda yer yok): {0}",
    "After a reload you will have to open these again, as the browser has no room for them: {0}",
  ],
  notStored: [
    "Tarayıcı düzeltmelerinizi saklayamıyor. Sekmeyi kapatmadan önce indirin.",
    "The browser cannot keep your corrections. Download them before you close the tab.",
  ],
  modelChanged: [
    "Sunucu başka bir modelle yeniden başlatıldı. Metinler artık onunla gösteriliyor.",
    "The service was restarted with another model. The texts are now shown with it.",
  ],
  modelGone: [
    "Eğittiğiniz model artık sunucuda değil. Düzeltmeleriniz duruyor; yeniden eğitin.",
    "The service no longer holds the model that you trained. Your corrections are kept; train again.",
  ],
};

const PLACES = {
  line: ["satır {0}", "line {0}"],
  page: ["s. {0}", "p. {0}"],
  paragraph: ["paragraf {0}", "paragraph {0}"],
  row: ["satır {0}", "row {0}"],
};

const LABELS = {
  PERSON: ["Kişi", "Person"],
  LOCATION: ["Yer", "Place"],
  ORGANIZATION: ["Kurum", "Org"],
  DATE: ["Tarih", "Date"],
  TIME: ["Saat", "Time"],
  MONEY: ["Para", "Money"],
  PERCENT: ["Yüzde", "Percent"],
  PRODUCT: ["Ürün", "Product"],
  WORK_OF_ART: ["Eser", "Work"],
  EVENT: ["Olay", "Event"],
  LAW: ["Yasa", "Law"],
  TITLE: ["Unvan", "Title"],
  NORP: ["Topluluk", "Group"],
  DURATION: ["Süre", "Duration"],
  QUANTITY: ["Miktar", "Quantity"],
  RELATIVE_DATE: ["Göreli tarih", "Relative date"],
  NATIONAL_ID: ["Kimlik no", "National ID"],
  TAX_ID: ["Vergi no", "Tax ID"],
  PASSPORT: ["Pasaport", "Passport"],
  CARD: ["Kart", "Card"],
  ACCOUNT: ["Hesap", "Account"],
  PHONE: ["Telefon", "Phone"],
  EMAIL: ["E-posta", "Email"],
  URL: ["Bağlantı", "Link"],
  HANDLE: ["Kullanıcı adı", "Handle"],
  PLATE: ["Plaka", "Plate"],
  ADDRESS: ["Adres", "Address"],
  BIRTH_DATE: ["Doğum tarihi", "Birth date"],
  born_in: ["doğum yeri", "born in"],
  born_on: ["doğum tarihi", "born on"],
  died_in: ["ölüm yeri", "died in"],
  died_on: ["ölüm tarihi", "died on"],
  lives_in: ["yaşadığı yer", "lives in"],
  studied_at: ["okulu", "studied at"],
  works_for: ["çalıştığı yer", "works for"],
  leads: ["yönetir", "leads"],
  family_of: ["ailesi", "family of"],
  founded_by: ["kurucusu", "founded by"],
  founded_on: ["kuruluşu", "founded on"],
  based_in: ["merkezi", "based in"],
  part_of: ["bağlı", "part of"],
  located_in: ["içinde", "located in"],
  capital_of: ["başkentidir", "capital of"],
  joined: ["katıldı", "joined"],
  left: ["ayrıldı", "left"],
  met_with: ["görüştü", "met with"],
  acquired: ["satın aldı", "acquired"],
  partner_of: ["ortağı", "partner of"],
  created: ["yarattı", "created"],
  alias_of: ["diğer adı", "alias of"],
};

export const EXAMPLES = {
  mixed:
    "Aziz Sancar 1946'da Mardin'in Savur ilçesinde doğdu. " +
    "İstanbul Üniversitesi'nden mezun olan Sancar, 1977'de Yale Üniversitesi'nde " +
    "çalışmaya başladı. Aziz Sancar ve eşi Gwen Boles, öğrenciler için bir vakıf kurdu.\n\n" +
    "yarin aksam zeyneple kadikoye gidiyoz 🎉 sonra fenerbahce maci varrr",
  tweets:
    "slm cnm eskisehirden ankaraya geliyom, mehmete haber ver 😊\n" +
    "Turkcell faturam yine 450 tl gelmis, yuzde 30 zam mi olur yaaa\n" +
    "BESIKTAS bu aksam trabzonda cok iyiydi 🦅🦅",
  speech:
    "on dört nisan sabah dokuzda antalyaya uçak bileti bul ve ayşe demire iki yüz lira gönder",
};

const pick = (pair) => pair[document.documentElement.lang === "tr" ? 0 : 1];
const fill = (pair, values) => pick(pair).replace(/\{(\d)\}/g, (_, index) => values[index]);

export const say = (key, ...values) => fill(PHRASES[key], values);

export const percent = (score) => Math.min(99, Math.round(100 * score));

/** `p. 3`, or `Ocak, row 5`. A sheet, a column and a time code speak for themselves. */
export const describePlace = (place) =>
  Object.entries(place)
    .map(([unit, value]) => (PLACES[unit] ? fill(PLACES[unit], [value]) : value))
    .join(", ");

/** A user's own model has labels of its own, which are shown as they are. */
export const caption = (label) => (Object.hasOwn(LABELS, label) ? pick(LABELS[label]) : label);

/** The bundled labels in their usual order, then any others. */
export const inOrder = (labels) => [
  ...new Set([...Object.keys(LABELS).filter((label) => labels.includes(label)), ...labels]),
];

/** The label that a typed name stands for: a known one by its name or caption, or else a new one. */
export function labelNamed(typed, known) {
  const words = typed.normalize().match(/[\p{L}\p{N}]+/gu) ?? [];
  const plain = (name) =>
    name
      .replace(/[Iİı]/g, "i")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");
  const namesOf = (label) => [label, ...(Object.hasOwn(LABELS, label) ? LABELS[label] : [])];
  const same = known.find((label) =>
    namesOf(label).some((name) => plain(name) === plain(words.join(""))),
  );
  const isTurkish = document.documentElement.lang === "tr" || /[çğıöşüİ]/i.test(typed);
  return same ?? words.join("_").toLocaleUpperCase(isTurkish ? "tr" : "en");
}
