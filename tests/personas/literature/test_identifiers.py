import pytest

from labmates.personas.literature.identifiers import identifiers_in, listed_identifiers

SICI = "10.1002/(sici)1097-4571(199806)49:8<693::aid-asi4>3.0.co;2-0"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Is 10.1038/S41467-024-46843-2 sound?", "doi:10.1038/s41467-024-46843-2"),
        ("(see doi:10.1016/S0048-9697(99)00312-5).", "doi:10.1016/s0048-9697(99)00312-5"),
        ("[it](https://doi.org/10.5555/a_b), too", "doi:10.5555/a_b"),
        (r"<https://doi.org/10.5555/a\_b>", "doi:10.5555/a_b"),
        ("https://doi.org/10.5555%2Fabc?via=mail", "doi:10.5555/abc"),
        (
            "https://www.frontiersin.org/articles/10.3389/fpsyg.2020.1/full",
            "doi:10.3389/fpsyg.2020.1",
        ),
        (SICI.upper(), f"doi:{SICI}"),
        ("10.5555/a/../../rate-limit", "doi:10.5555/a"),
        ("https://arxiv.org/pdf/2312.07559v2.pdf", "arxiv:2312.07559"),
        ("arXiv: math.GT/0309136", "arxiv:math/0309136"),
        ("10.48550/arXiv.2312.07559", "arxiv:2312.07559"),
        ("https://pubmed.ncbi.nlm.nih.gov/30922926/", "pmid:30922926"),
        ("PMID: 30922926.", "pmid:30922926"),
        (
            "https://www.biorxiv.org/content/10.1101/2024.04.01.587366v2.full.pdf",
            "doi:10.1101/2024.04.01.587366",
        ),
        ("bioRxiv 2024.04.01.587366", "doi:10.1101/2024.04.01.587366"),
        ("medRxiv:2026.02.03.26345678", "doi:10.64898/2026.02.03.26345678"),
    ],
)
def test_an_identifier_has_one_spelling(text, expected):
    assert list(map(str, identifiers_in(text))) == [expected]


def test_numbers_in_a_question_are_not_identifiers():
    assert (
        identifiers_in("We spent 2301.12345 on 30922926 reads, 10.5/20 each, in PubMed 2020") == []
    )


def test_numbers_in_a_list_are():
    found, others = listed_identifiers("2312.07559v1, 30922926;10.5555/a\nPMID 123 thanks")
    assert list(map(str, found)) == [
        "arxiv:2312.07559",
        "pmid:30922926",
        "doi:10.5555/a",
        "pmid:123",
    ]
    assert others == ["thanks"]


def test_an_address_cannot_end_its_markdown_link():
    assert not set("()<>") & set(identifiers_in(SICI)[0].address)
