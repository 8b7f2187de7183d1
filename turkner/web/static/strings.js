// Every phrase of the page, as [Turkish, English].

const PHRASES = {
  tagline: [
    "Yazıldığı gibi Türkçede adlar ve ilişkiler",
    "Names and relations in Turkish as people write it",
  ],
  placeholder: [
    "Türkçe bir metin yapıştırın ya da metin ve PDF dosyalarını buraya bırakın",
    "Paste Turkish text, or drop text files and PDFs here",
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
  teachIntro: [
    "Bir hatayı metni seçerek düzeltin; düzeltmelerinizi eğitim verisi olarak indirin.",
    "Fix a mistake by selecting text, and download your corrections as training data.",
  ],
  text: ["Metin", "Text"],
  spelling: ["Standart yazım", "Standard spelling"],
  hint: [
    "Cümleleri için bir varlığa tıklayın. Düzeltmek için metni seçin.",
    "Click an entity for its sentences. Select text to correct it.",
  ],
  download: ["Sonucu indir", "Download result"],
  corrections: ["Düzeltmeleri indir ({0})", "Download corrections ({0})"],
  undo: ["Geri al", "Undo"],
  close: ["Kapat", "Close"],
  relations: ["İlişkiler", "Relations"],
  noRelations: ["Bu metinde ilişki bulunamadı.", "No relations were found in this text."],
  entities: ["Varlıklar", "Entities"],
  noEntities: ["Bu metinde varlık bulunamadı.", "No entities were found in this text."],
  someOf: ["{1} içinden {0}", "{0} of {1}"],
  showAll: ["Tümünü göster ({0})", "Show all {0}"],
  score: ["güven %{0}", "score {0}%"],
  percent: ["%{0}", "{0}%"],
  corrected: ["düzeltildi", "corrected"],
  markAs: ["Etiketle:", "Mark as:"],
  remove: ["Kaldır", "Remove"],
  page: ["s. {0}", "p. {0}"],
  empty: ["{0}: içinde metin yok.", "{0}: holds no text."],
  undecodable: [
    "{0}: UTF-8 metin ya da PDF değil. UTF-8 metin olarak kaydedin.",
    "{0}: is neither UTF-8 text nor a PDF. Save it as UTF-8 text.",
  ],
  encrypted: [
    "{0}: şifreli bir PDF. Parolasıyla açıp şifresiz bir kopyasını kaydedin.",
    "{0}: is an encrypted PDF. Open it with its password and save an unprotected copy.",
  ],
  scanned: [
    "{0}: taranmış bir PDF, içinde metin yok. Önce OCR uygulayın.",
    "{0}: is a scanned PDF, with no text in it. Run OCR first.",
  ],
  partlyScanned: [
    "{0}: taranmış sayfalar okunamadı ({1}). Önce OCR uygulayın.",
    "{0}: its scanned pages were not read ({1}). Run OCR first.",
  ],
  damaged: [
    "{0}: bozuk ya da PDF değil. Yeniden kopyalayın.",
    "{0}: is damaged or is not a PDF. Copy it again.",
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
  failed: ["{0}: çözümlenemedi ({1}).", "{0}: could not be analyzed ({1})."],
};

const LABELS = {
  PERSON: ["Kişi", "Person"],
  LOCATION: ["Yer", "Place"],
  ORGANIZATION: ["Kurum", "Org"],
  DATE: ["Tarih", "Date"],
  TIME: ["Saat", "Time"],
  MONEY: ["Para", "Money"],
  PERCENT: ["Yüzde", "Percent"],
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
};

export const EXAMPLES = {
  mixed:
    "Aziz Sancar 1946'da Mardin'in Savur ilçesinde doğdu. " +
    "İstanbul Üniversitesi'nden mezun olan Sancar, 1977'de Yale Üniversitesi'nde " +
    "çalışmaya başladı. Aziz Sancar ve eşi Gwen Sancar, öğrenciler için bir vakıf kurdu.\n\n" +
    "yarin aksam zeyneple kadikoye gidiyoz 🎉 sonra fenerbahce maci varrr",
  tweets:
    "slm cnm eskisehirden ankaraya geliyom, mehmete haber ver 😊\n\n" +
    "Turkcell faturam yine 450 tl gelmis, yuzde 30 zam mi olur yaaa\n\n" +
    "BESIKTAS bu aksam trabzonda cok iyiydi 🦅🦅",
  speech: "on dört nisan sabah dokuzda antalyaya uçak bileti bul ve ayşe demire iki yüz lira gönder",
};

const pick = (pair) => pair[document.documentElement.lang === "tr" ? 0 : 1];

export const say = (key, ...values) => pick(PHRASES[key]).replace(/\{(\d)\}/g, (_, i) => values[i]);

/** A user's own model has labels of its own, which are shown as they are. */
export const caption = (label) => (Object.hasOwn(LABELS, label) ? pick(LABELS[label]) : label);

/** The bundled labels in their usual order, then any others. */
export const inOrder = (labels) => [
  ...new Set([...Object.keys(LABELS).filter((label) => labels.includes(label)), ...labels]),
];
