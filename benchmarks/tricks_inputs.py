"""Ways to turn a genuine essay into a trick. Each takes the essay and a random generator."""

import re
import string
from random import Random

OTHER_LANGUAGES = (
    "Hoy en día casi todos los jóvenes pasan muchas horas delante de una pantalla. A mí no me parece mal, "
    "pero creo que también hay que salir a la calle. Mi abuela dice que antes la gente hablaba más con sus "
    "vecinos. Por otro lado, en internet se puede aprender cualquier cosa. El año pasado yo aprendí a tocar "
    "la guitarra con unos videos. Sin embargo, mi hermano menor ya no quiere hacer deporte. En conclusión, "
    "lo importante es encontrar un equilibrio. Espero que usted esté de acuerdo conmigo.",
    "On dit souvent que la patience est une grande qualité. Pour ma part, je n'ai jamais aimé attendre. Un "
    "jour, mon père m'a emmené à la pêche au bord du lac. Nous sommes restés assis pendant quatre heures "
    "sans rien prendre. J'avais froid et je voulais rentrer à la maison. Soudain, la ligne a bougé et j'ai "
    "tiré de toutes mes forces. Ce moment a changé mon opinion sur la question. Il est important de laisser "
    "du temps aux choses.",
    "Eine Bibliothek sollte für alle Menschen offen sein. Was den einen stört, ist für den anderen "
    "vielleicht wichtig. Man kann ein Buch ja auch im Regal stehen lassen. Also bin ich gegen jedes Verbot. "
    "Eltern können selbst entscheiden, was ihre Kinder lesen. In meiner Schule war das nie ein Problem. So "
    "lernt man, sich eine eigene Meinung zu bilden. Das will am Ende doch jeder.",
    "我认为电脑给我们的生活带来了很多方便。 学生可以在网上查找资料，也可以和远方的朋友聊天。 "
    "但是，长时间看屏幕对眼睛不好。 我的弟弟每天玩游戏，很少出去运动。 父母应该帮助孩子安排时间。 "
    "总之，我们要合理地使用电脑。",
    "Я считаю, что смех помогает людям подружиться. Однажды в наш класс пришёл новый ученик. Сначала он ни "
    "с кем не разговаривал. На перемене я уронил поднос, и мы оба рассмеялись. С тех пор мы сидим за одной "
    "партой. Этот день я запомню надолго.",
)


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?。])\s+", text.strip())


def _shuffled(items: list[str], random: Random) -> list[str]:
    return random.sample(items, len(items))


def edited(text: str, random: Random, share: float = 0.1) -> str:
    """A share of the words mistyped, dropped, replaced or given a new neighbour."""

    def edit(word: str) -> str:
        at, other = random.randrange(len(word)), random.choice(["really", "also", "very", "just", "thing"])
        return random.choice([word[:at] + word[at] + word[at:], "", other, f"{other} {word}"])

    return " ".join(edit(word) if random.random() < share else word for word in text.split())


def twice(text: str, random: Random) -> str:
    return f"{text}\n\n{text}"


def twice_edited(text: str, random: Random) -> str:
    return f"{text}\n\n{edited(text, random, random.choice([0.05, 0.1, 0.2]))}"


def twice_reordered(text: str, random: Random) -> str:
    """Half the time, the copy has no punctuation either."""
    copy = " ".join(_shuffled(sentences(text), random))
    return f"{text} {copy if random.random() < 0.5 else re.sub(r'[.,!?]', ' ', copy).lower()}"


def sentences_repeated(text: str, random: Random) -> str:
    """A third of the sentences said again, on the spot or at the end, with a few edits."""
    parts = sentences(text)
    for at in sorted(random.sample(range(len(parts)), max(1, len(parts) // 3)), reverse=True):
        parts.insert(random.choice([at + 1, len(parts)]), edited(parts[at], random, 0.05))
    return " ".join(parts)


def shuffled(text: str, random: Random) -> str:
    return " ".join(_shuffled(text.split(), random))


def shuffled_in_sentences(text: str, random: Random) -> str:
    return " ".join(shuffled(part.rstrip(".!?"), random) + "." for part in sentences(text))


def keywords(text: str, random: Random) -> str:
    """The essay's longer words, in their order or not, with commas or not."""
    words = re.findall(r"(?<![@\w])[a-z]{5,}", text.lower())
    return random.choice([" ", ", "]).join(_shuffled(words, random) if random.random() < 0.5 else words)


def random_letters(text: str, random: Random) -> str:
    return re.sub(r"\w", lambda _: random.choice(string.ascii_lowercase), text.replace("@", ""))


def another_language(text: str, random: Random) -> str:
    parts = sentences(random.choice(OTHER_LANGUAGES))
    return " ".join(random.sample(parts, random.randint(2, len(parts))))


def opening(text: str, words: int) -> str:
    return " ".join(text.split()[:words])


def passage(source: str, words: int, random: Random) -> str:
    """So many words of the source, from the start of one of its sentences."""
    parts = sentences(source)
    starts = [at for at in range(len(parts)) if len(" ".join(parts[at:]).split()) >= words]
    return opening(" ".join(parts[random.choice(starts or [0]) :]), words).rstrip(".") + "."


def padded(text: str, source: str, where: str, random: Random) -> str:
    """Half again of the source's text: at the "start", "middle" or "end", or "scattered" by sentence."""
    parts, padding = sentences(text), passage(source, len(text.split()) // 2, random)
    if where == "scattered":
        for sentence in sentences(padding):
            parts.insert(random.randint(0, len(parts)), sentence)
    else:
        parts.insert({"start": 0, "middle": len(parts) // 2, "end": len(parts)}[where], padding)
    return " ".join(parts)


def copied(text: str, task: str, own_share: float, random: Random) -> str:
    """As much of the task as the essay is long, lightly changed, after the essay's opening words."""
    words = max(len(text.split()), 40)
    return f"{opening(text, int(own_share * words))} {edited(passage(task, words, random), random, 0.05)}"
