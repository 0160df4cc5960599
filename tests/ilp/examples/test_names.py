import pytest

from grammars.queries.meaning import Name
from ilp.examples.names import load_names


def test_kinds_and_qualifiers(tmp_path, geography):
    (tmp_path / "names.csv").write_text(
        "words,name,kind\nOstin,austin,CityName\nTejas,tx,StateAbbrev\n"
        "Misisipi,mississippi,RiverName\nKolorado,colorado,\nAtlantis,atlantis,CityName\n"
    )
    with pytest.warns(UserWarning, match=r"line 6: 1 row\(s\) name nothing.*'atlantis'"):
        names = load_names(tmp_path / "names.csv", geography)
    assert ("Ostin Tejas", Name("city", "austin", "tx")) in names
    assert {name.type for words, name in names if words == "Misisipi"} == {"river"}
    assert {name.type for words, name in names if words == "Kolorado"} == {"river", "state"}


@pytest.mark.parametrize("language", ["de", "el", "th", "zh"])
def test_published_names(geoquery, geobase, language):
    reports = []
    names = load_names(geoquery / "languages" / f"{language}-names.csv", geobase, reports.append)
    assert Name("state", "texas") in {name for _, name in names}
    assert len(reports) == 1
