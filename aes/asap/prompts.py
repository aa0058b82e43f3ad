"""The eight ASAP prompts, described in our own words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prompt:
    number: int
    title: str
    grade: int
    genre: str
    description: str

    @property
    def model_name(self) -> str:
        return f"asap-{self.number}"


_PERSUASIVE, _RESPONSE, _NARRATIVE = "Persuasive", "Response to a text", "Narrative"

PROMPTS = {
    prompt.number: prompt
    for prompt in (
        Prompt(
            1,
            "Computers and people",
            8,
            _PERSUASIVE,
            "A letter to the town's paper, arguing whether computers do people more good than harm.",
        ),
        Prompt(
            2,
            "Censorship in libraries",
            10,
            _PERSUASIVE,
            "An opinion piece on whether a library should withdraw works that offend someone.",
        ),
        Prompt(
            3,
            "The cyclist in the desert",
            10,
            _RESPONSE,
            "After reading Joe Kurmaskie's “Rough Road Ahead”, students show what heat, hills and empty "
            "country do to its narrator.",
        ),
        Prompt(
            4,
            "The winter hibiscus",
            10,
            _RESPONSE,
            "After reading Minfong Ho's “Winter Hibiscus”, students account for the way the story ends.",
        ),
        Prompt(
            5,
            "The mood of a memoir",
            8,
            _RESPONSE,
            "After reading Narciso Rodriguez on his childhood home, students name the feeling it leaves "
            "and give their evidence.",
        ),
        Prompt(
            6,
            "The mooring mast",
            10,
            _RESPONSE,
            "After reading Marcia Amidon Lüsted's “The Mooring Mast”, students set out why airships never "
            "tied up at the Empire State Building.",
        ),
        Prompt(
            7,
            "A story about patience",
            7,
            _NARRATIVE,
            "A story, true or invented, in which the writer or someone else has to be patient.",
        ),
        Prompt(
            8,
            "A story about laughter",
            10,
            _NARRATIVE,
            "A story from the writer's own life in which laughing played a part.",
        ),
    )
}


def prompt_of(model_name: str) -> Prompt | None:
    """The prompt that a built-in model marks, or None for any other model."""
    return next((prompt for prompt in PROMPTS.values() if prompt.model_name == model_name), None)
