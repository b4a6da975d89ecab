//! The letters that players of each language type. Any other accent folds.

const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";

/// The alphabet for a BCP 47 tag, in dictionary order, if we know it.
pub fn alphabet_of(tag: &str) -> Option<&'static str> {
    let tag: icu_locale_core::LanguageIdentifier = tag.parse().ok()?;
    let is_latin = tag.script.is_some_and(|script| script.as_str() == "Latn");
    Some(match tag.language.as_str() {
        "sr" if is_latin => "abcčćdđefghijklmnoprsštuvzž",
        "be" | "bg" | "el" | "mk" | "ru" | "uk" if is_latin => return None,
        "af" | "en" | "fr" | "ga" | "id" | "it" | "la" | "ms" | "nl" | "pt" | "sw" => LATIN,
        "az" => "abcçdeəfgğhxıijkqlmnoöprsştuüvyz",
        "be" => "абвгдеёжзійклмнопрстуўфхцчшыьэюя",
        "bg" => "абвгдежзийклмнопрстуфхцчшщъьюя",
        "bs" | "hr" => "abcčćdđefghijklmnoprsštuvzž",
        "ca" => "abcçdefghijklmnopqrstuvwxyz",
        "cs" => "aábcčdďeéěfghiíjklmnňoópqrřsštťuúůvwxyýzž",
        "da" | "nb" | "nn" | "no" => "abcdefghijklmnopqrstuvwxyzæøå",
        "de" => "abcdefghijklmnopqrstuvwxyzäöüß",
        "el" => "αβγδεζηθικλμνξοπρστυφχψω",
        "eo" => "abcĉdefgĝhĥijĵklmnoprsŝtuŭvz",
        "es" | "eu" | "fil" | "gl" | "tl" => "abcdefghijklmnñopqrstuvwxyz",
        "et" => "abcdefghijklmnopqrsšzžtuvwõäöüxy",
        "fi" | "sv" => "abcdefghijklmnopqrstuvwxyzåäö",
        "fo" => "aábdðefghiíjklmnoóprstuúvyýæø",
        "he" => "אבגדהוזחטיכלמנסעפצקרשת",
        "hu" => "aábcdeéfghiíjklmnoóöőpqrstuúüűvwxyz",
        "is" => "aábdðeéfghiíjklmnoóprstuúvxyýþæö",
        "lt" => "aąbcčdeęėfghiįyjklmnoprsštuųūvzž",
        "lv" => "aābcčdeēfgģhiījkķlļmnņoprsštuūvzž",
        "mk" => "абвгдѓежзѕијклљмнњопрстќуфхцчџш",
        "pl" => "aąbcćdeęfghijklłmnńoóprsśtuwyzźż",
        "ro" => "aăâbcdefghiîjklmnopqrsștțuvwxyz",
        "ru" => "абвгдежзийклмнопрстуфхцчшщъыьэюя",
        "sk" => "aáäbcčdďeéfghiíjklĺľmnňoóôpqrŕsštťuúvwxyýzž",
        "sl" => "abcčdefghijklmnoprsštuvzž",
        "sq" => "abcçdeëfghijklmnopqrstuvxyz",
        "sr" => "абвгдђежзијклљмнњопрстћуфхцчџш",
        "tr" => "abcçdefgğhıijklmnoöprsştuüvyz",
        "uk" => "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
        "vi" => "aăâbcdđeêghiklmnoôơpqrstuưvxy",
        _ => return None,
    })
}
