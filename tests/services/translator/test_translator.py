import io
import json
import multiprocessing
import subprocess
import sys

import httpx
import pytest
import sentencepiece
import torch
import transformers
from huggingface_hub.errors import HfHubHTTPError

from rolecast.assembly import build_stages
from rolecast_core.errors import ModelError
from rolecast_core.settings import Settings
from rolecast_core.stages import TranslationRequest
from rolecast_translator import models
from rolecast_translator.decoding import Decoder
from rolecast_translator.faults import find_fault
from rolecast_translator.translator import Translator

PAIRS = {
    "le chat dort": "the cat sleeps",
    "nous parlons": "we talk",
    "il vend son livre": "he sells his book",
}


def translate(translator, *texts):
    return translator([TranslationRequest(text=text) for text in texts])


@pytest.fixture(scope="module")
def marian(tmp_path_factory):
    """A tiny Marian model, fitted to three pairs with dropout so that int8 cannot flip its choices."""
    folder, spm = tmp_path_factory.mktemp("marian"), io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*PAIRS, *PAIRS.values()]),
        model_writer=spm,
        model_type="word",
        vocab_size=21,
        minloglevel=2,
    )
    pieces = sentencepiece.SentencePieceProcessor(model_proto=spm.getvalue()).id_to_piece(list(range(3, 21)))
    vocabulary = {piece: at for at, piece in enumerate(["</s>", "<unk>", *pieces, "<pad>"])}
    (folder / "vocab.json").write_text(json.dumps(vocabulary))
    for side in ("source", "target"):
        (folder / f"{side}.spm").write_bytes(spm.getvalue())
    tokenizer = transformers.MarianTokenizer(
        *(str(folder / name) for name in ("source.spm", "target.spm", "vocab.json"))
    )
    pad = vocabulary["<pad>"]
    sizes = {
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in (("layers", 1), ("attention_heads", 2), ("ffn_dim", 32))
    }
    torch.manual_seed(0)
    model = transformers.MarianMTModel(
        transformers.MarianConfig(
            vocab_size=pad + 1,
            d_model=128,
            pad_token_id=pad,
            decoder_start_token_id=pad,
            scale_embedding=True,
            dropout=0.3,
            activation_function="swish",
            **sizes,
        )
    )
    batch = tokenizer(list(PAIRS), text_target=list(PAIRS.values()), padding=True, return_tensors="pt")
    batch["labels"][batch["labels"] == pad] = -100
    optimiser = torch.optim.Adam(model.parameters(), 0.002)
    for _ in range(150):
        optimiser.zero_grad()
        model(**batch).loss.backward()
        optimiser.step()
        # Marian starts decoding from a vector of zeros.
        model.get_input_embeddings().weight.data[pad] = 0
    model.eval().save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.mark.models
def test_a_marian_model_translates_as_transformers_does(marian, tmp_path):
    tokenizer = transformers.MarianTokenizer.from_pretrained(marian)
    ids = transformers.MarianMTModel.from_pretrained(marian).generate(
        **tokenizer(list(PAIRS), padding=True, return_tensors="pt"), num_beams=1, max_new_tokens=10
    )

    translations = translate(Translator(Settings(translator=str(marian), cache_dir=tmp_path)), *PAIRS)

    assert [each.text for each in translations] == tokenizer.batch_decode(ids, skip_special_tokens=True)
    assert [(each.text, each.fault) for each in translations] == [(text, None) for text in PAIRS.values()]


@pytest.mark.parametrize("kind", ["swish", "relu", "t5"])
@pytest.mark.models
def test_a_random_network_decodes_in_float32_as_transformers_does(marian, tmp_path, kind):
    torch.manual_seed(0)
    if kind == "t5":
        sizes = {"d_model": 32, "d_kv": 16, "d_ff": 32, "num_layers": 2, "num_heads": 2}
        network = transformers.T5ForConditionalGeneration(
            transformers.T5Config(vocab_size=21, decoder_start_token_id=0, **sizes)
        )
    else:
        network = transformers.MarianMTModel(
            transformers.MarianConfig.from_pretrained(marian, activation_function=kind, decoder_layers=2)
        )
    for name, weight in network.named_parameters():
        if "positions" not in name:
            torch.nn.init.normal_(weight, 1.0 if "norm.weight" in name else 0.0, 0.3)
    network.eval().save_pretrained(tmp_path / kind)
    transformers.MarianTokenizer.from_pretrained(marian).save_pretrained(tmp_path / kind)
    sources = [torch.randint(2, 19, (length,)).tolist() for length in (3, 20, 7, 11)]
    banned = None if kind == "t5" else [network.config.pad_token_id]
    expected = [
        network.generate(
            torch.tensor([ids]),
            max_new_tokens=8,
            num_beams=1,
            forced_eos_token_id=None,
            suppress_tokens=banned,
        )[0, 1:].tolist()
        for ids in sources
    ]
    model = models.prepare_model(Settings(translator=str(tmp_path / kind), cache_dir=tmp_path))

    assert Decoder(model, is_int8=False, threads=1)(sources, [8] * len(sources)) == expected
    assert len({token for ids in expected for token in ids}) > 2


def test_a_forked_child_translates_with_its_parents_threads_gone(model_settings):
    translator, text = Translator(model_settings.model_copy(update={"threads": 4})), "Le maire ferme l'école."
    expected = translate(translator, text)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(translate(translator, text) != expected), daemon=True
    )

    child.start()
    child.join(60)

    assert child.exitcode == 0


@pytest.mark.models
def test_a_converted_model_is_served_without_torch(marian, tmp_path):
    Translator(Settings(translator=str(marian), cache_dir=tmp_path))
    program = f"""
import sys
from rolecast_core.settings import Settings
from rolecast_translator.translator import Translator
Translator(Settings(translator={str(marian)!r}, cache_dir={str(tmp_path)!r}))
sys.exit("torch" in sys.modules or "transformers" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def hub_answering(status, marian, monkeypatch):
    def download(name, **options):
        if name != models.PREFERRED:
            return marian
        response = httpx.Response(status, request=httpx.Request("GET", "http://localhost/model"))
        raise HfHubHTTPError(f"Status {status}", response=response)

    monkeypatch.setattr(models, "snapshot_download", download)
    monkeypatch.setattr(models, "try_to_load_from_cache", lambda name, file, revision: None)


@pytest.mark.models
def test_a_definite_refusal_chooses_the_second_model_once(marian, tmp_path, monkeypatch, caplog):
    hub_answering(403, marian, monkeypatch)
    first = models.prepare_model(Settings(cache_dir=tmp_path))
    hub_answering(503, marian, monkeypatch)

    assert first.name == models.FALLBACK
    assert models.prepare_model(Settings(cache_dir=tmp_path)) == first
    assert caplog.text.count("refuses") == 1


def test_a_download_that_broke_off_between_two_shards_is_finished(tmp_path, monkeypatch):
    def download(name, revision, allow_patterns):
        if allow_patterns == ["model*.safetensors"]:
            (tmp_path / "model-00002-of-00002.safetensors").touch()
        return tmp_path

    (tmp_path / "config.json").write_text("{}")
    (tmp_path / "model-00001-of-00002.safetensors").touch()
    monkeypatch.setattr(models, "snapshot_download", download)
    monkeypatch.setattr(models, "try_to_load_from_cache", lambda name, file, revision: str(tmp_path / file))

    model = models.prepare_model(Settings(translator="someone/large", cache_dir=tmp_path))

    assert len(list(model.path.glob("*.safetensors"))) == 2


@pytest.mark.models
def test_a_passing_hub_fault_does_not_change_the_model(marian, tmp_path, monkeypatch):
    hub_answering(503, marian, monkeypatch)

    with pytest.raises(ModelError, match="Status 503"):
        models.prepare_model(Settings(cache_dir=tmp_path))


def test_a_ligature_is_spelt_out_for_a_model_without_it(model_settings):
    joined, spelt = translate(build_stages(model_settings).translator, "Mon cœur bat.", "Mon coeur bat.")

    assert joined == spelt and "heart" in joined.text


def test_punctuation_is_not_translated_and_a_long_sentence_is_translated_whole(model_settings):
    long = (
        "Le président arrive dans la capitale le lundi matin, les ministres attendent devant le palais, "
        "la police ferme toutes les routes du centre, les journalistes posent beaucoup de questions sur la "
        "crise, les syndicats demandent une augmentation des salaires, les étudiants occupent leur "
        "université depuis trois semaines, les agriculteurs refusent les nouvelles règles européennes, "
        "les médecins veulent plus de moyens pour les hôpitaux, et les enfants jouent au football."
    )

    dash, whole = translate(build_stages(model_settings).translator, "- !", long)

    assert (dash.text, dash.fault) == ("", "empty")
    assert whole.fault is None and "president" in whole.text.lower() and "football" in whole.text


@pytest.mark.parametrize(
    ("source", "translation", "finished", "fault"),
    [
        ("Il ment.", "He lies.", True, None),
        ("Il ment.", "...", True, "empty"),
        ("Il ment.", "He lies and", False, "cut-off"),
        ("Il ment et il sait très bien que nous le savons.", "He lies.", True, "cut-off"),
        ("Il ment.", "he is lying " * 5, True, "loop"),
        ("on va gagner " * 5, "we will win " * 5, True, None),
    ],
)
def test_faulty_translations_are_noticed(source, translation, finished, fault):
    assert find_fault(source, translation, finished) == fault
