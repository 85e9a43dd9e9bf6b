"""The texts are model-written, in Maori and Tok Pisin, which the identifier lacks."""

import py3langid
import pytest

from handshift.languages.identification import same_language

MAORI = (
    "I te ata ka haere mātou ko taku whānau ki te moana ki te kohi kai. He tino makariri te wai, "
    "engari i harikoa ngā tamariki ki te kaukau. Ka noho taku kuia ki runga i te one, ā, ka kōrero "
    "ia mō ngā rā o mua. I te ahiahi ka hoki mātou ki te kāinga, ka tunu i ngā ika, ka waiata tahi "
    "tae noa ki te pō. Kāore au e wareware ki taua rā, nā te mea i reira katoa aku hoa.",
    "Kei te taha o te awa tō mātou kura, ā, he maha ngā rākau nui e tupu ana i reira. Ia rā ka ako "
    "ngā tauira ki te pānui me te tuhituhi i te reo. E ai ki te kaiako, me whakarongo tātou ki ngā "
    "kaumātua, nō te mea kei a rātou te mātauranga. Āpōpō ka tae mai he manuhiri ki te marae, nō "
    "reira me whakapai e mātou te whare, me whakarite hoki he kai mā rātou katoa.",
)
TOK_PISIN = (
    "Long moning mipela i go long gaden bilong kisim kaukau na banana. Mama i karim bikpela bilum, "
    "na ol pikinini i pilai klostu long wara. Bihain ren i kam daun, olsem na mipela i sindaun "
    "insait long liklik haus na wet. Taim san i kamap gen, mipela i wokabaut i go bek long ples na "
    "kukim kaikai bilong olgeta manmeri. Papa i tok em i amamas tru long wok bilong mipela.",
    "Ol tisa bilong skul i laik bai olgeta sumatin i kam hariap long Mande. Gavman i bin salim "
    "sampela nupela buk, tasol rot i bagarap na kar i no inap kam antap long maunten. Olsem na ol "
    "man bilong ples i bung na stretim bris. Nau ol pikinini i ken lainim rit na rait, na ol "
    "papamama i gat bikpela amamas long dispela samting i kamap long hap bilong ol.",
)


def test_the_identifier_lacks_these_languages():
    assert {"mi", "tpi"}.isdisjoint(code for code, _ in py3langid.rank(MAORI[0]))


@pytest.mark.parametrize("texts", [MAORI, TOK_PISIN], ids=["Maori", "Tok Pisin"])
def test_two_subjects_are_one_language(texts):
    assert same_language(texts[:1], texts[1:])


def test_two_languages_are_told_apart(mill):
    assert not same_language(MAORI, TOK_PISIN)
    assert not same_language(TOK_PISIN, mill)


@pytest.mark.parametrize("text", [[], [""], ["12 ?"]])
def test_a_text_with_no_words_shares_no_language(text):
    assert not same_language(text, MAORI)
