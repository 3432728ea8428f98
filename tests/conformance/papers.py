"""Small invented papers for stories."""

from tests.fakes.files import make_pdf

TUTORING = make_pdf(
    [
        "Peer Tutoring and Exam Scores\nAbstract\nWe study whether peer tutoring raises exam "
        "scores in an introductory statistics course.",
        "Methods\nTwelve students who chose the tutoring course were compared with twelve who "
        "did not. Nobody was randomised.",
        "Conclusion\nTutored students scored nine points higher, so tutoring works.",
    ],
    title="Peer Tutoring and Exam Scores",
)
SOIL = (
    b"# Nitrogen in Alpine Soil\n\n## Sampling\n\nWe took forty soil cores above the tree line.\n\n"
    b"## Findings\n\nNitrate peaks two weeks after the snow melts.\n"
)
