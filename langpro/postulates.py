"""What the prover takes to be true of English before it is told anything.

This is data. The search applies it, and the checker holds each application against it.
A `?` stands for one word throughout a postulate.
"""

from dataclasses import dataclass

from langpro import words

ASSUMPTIONS = {
    "same-definite": "A definite phrase names the thing that a matching phrase names.",
    "same-indefinite": "In a contradiction, matching indefinite phrases name one thing.",
    "wearing": "To be in or with clothing is to wear it.",
    "having": "To be with something, to own it and to have it are the same; a tool is used.",
    "shared-place": "An event shares its place and company with those who take part in it.",
    "nested-place": "What is at a place is also in whatever holds that place.",
    "preposition": "One preposition of place covers another: next to is near; on a field is in it.",
    "particle": "A particle may be a preposition (`walk down a street`) or idle (`sit down`).",
    "compound": "A bottle of water is a water bottle, and a man with a beard a bearded man.",
    "light-verb": "To take a walk is to walk.",
    "prepositional-object": "To ride on a horse is to ride it.",
    "company": "Those who share in one event, as in walking with someone, are together in it.",
    "body-part": "A part of the body that someone uses is their own.",
    "collective": "Several things make a group, and a group has several members.",
    "other": "Of two things of a kind, each is `the other`.",
    "pronoun": "`he`, `she` and `they` stand for someone of that gender or number.",
    "gradable": "A gradable adjective carries over to a wider noun: a small pony is a small horse.",
}
LAWS = {
    "sum": "What holds of each of two things holds of the two together.",
    "equality": "What holds of a thing holds of it under another name.",
    "order": "A comparative is transitive, and never holds both ways.",
    "member": "What holds of a group's doings holds of its members.",
}
# Nouns that the postulates speak of, so that `kb` is asked what falls under them.
WEARABLE = ("clothing", "footwear", "spectacles", "jewelry", "mask", "color", "gear")
REGIONS = ("region", "way", "geological formation", "facility", "public transport")
BODY_PART = "body part"
GENDERS = {"he": "male", "she": "female"}


@dataclass(frozen=True, slots=True)
class Postulate:
    """`body → head`. The search alone heeds the last three fields, which only hold it back.

    Facts are 0 if stated, 1 if shared once and 2 if merely good enough to match. Limiting what a
    postulate reads keeps a place from wandering from one participant to another.
    """

    name: str
    body: str
    head: str
    word: frozenset[str] | None = None  # what `?` may stand for; None for any word
    reads: int = 2
    makes: int = 0
    unless: tuple[str, ...] = ()


def _one_of(*members: str) -> frozenset[str]:
    return frozenset(members)


_SHARED = words.PLACES | {"with", "during"}
_BESIDE = _one_of("near", "next to", "by", "in front of", "among")
_WORN = "theme(e,z) wearable(y)"
_COVERS = {
    "near": (
        "next to",
        "by",
        "in front of",
        "behind",
        "around",
        "against",
        "along",
        "between",
        "among",
        "past",
        "with",
    ),
    "next to": ("by", "against"),
    "by": ("next to", "near"),
    "in": ("inside", "in the middle of", "through", "into"),
    "inside": ("in",),
    "on": ("on top of", "onto", "astride", "aboard", "along", "across", "down", "up"),
    "under": ("below",),
    "below": ("under",),
    "over": ("above",),
    "from": ("out of", "off"),
    "toward": ("to",),
    "at": ("in",),
    "past": ("by",),
    "along": ("down", "up"),
    "in front of": ("before",),
}

POSTULATES = (
    Postulate("wearing", "?.n(y)", "wearable(y)", _one_of(*WEARABLE)),
    Postulate("wearing", "?.p(x,y) wearable(y)", "wears(x,y)", _one_of("in", "with"), reads=1),
    Postulate("wearing", "wear.v(e) agent(e,x) theme(e,y)", "wears(x,y)"),
    Postulate("wearing", "have.v(e) on.a(e) agent(e,x) theme(e,y)", "wears(x,y)"),
    Postulate("wearing", "dress.v(e) in.p(e,y) theme(e,x)", "wears(x,y)", reads=0),
    Postulate("wearing", "wears(x,y)", "wear.v(e) agent(e,x)"),
    Postulate("wearing", "wears(x,y) wear.v(e) agent(e,x)", "theme(e,y)"),
    Postulate("wearing", "wears(x,y)", "in.p(x,y) with.p(x,y) wearable(y)", makes=1),
    Postulate("wearing", "wears(x,y)", "dress.v(e) theme(e,x) in.p(e,y)", makes=2),
    Postulate("wearing", "wears(x,y)", "have.v(e) on.a(e) agent(e,x) theme(e,y)", makes=2),
    Postulate("wearing", "?.a(y) wears(x,y)", "?.n(y)", words.COLORS, makes=2),
    Postulate("wearing", "?.n(y) wears(x,y)", "?.a(y) clothing.n(y)", words.COLORS, 1),
    Postulate("wearing", "wears(x,y)", "owner(y,x) on.p(y,x)", makes=2),
    Postulate("wearing", "wears(x,y)", "on.a(y)", makes=2),
    Postulate("wearing", "with.p(x,y) on.a(y)", "wears(x,y)", reads=0),
    Postulate("company", "together.a(e) agent(e,x)", "together.a(x)", reads=1, makes=2),
    Postulate(
        "having",
        "?.v(e) agent(e,x) theme(e,y)",
        "with.p(x,y)",
        _one_of("have", "hold", "carry"),
        makes=1,
    ),
    Postulate("having", "have.v(e) agent(e,x) theme(e,y)", "owner(y,x)", reads=1),
    Postulate("having", "owner(y,x)", "of.p(y,x)", reads=1),
    Postulate("having", "owner(y,x)", "with.p(x,y)", reads=1, makes=2),
    Postulate("having", "of.p(y,x)", "owner(y,x)", reads=0, makes=2),
    Postulate("having", "with.p(x,y)", "have.v(e) agent(e,x)", makes=2, unless=("agent(x,z)",)),
    Postulate(
        "having", "with.p(x,y) have.v(e) agent(e,x)", "theme(e,y)", makes=2, unless=("on.a(e)",)
    ),
    Postulate("having", "with.p(e,y) agent(e,x)", "with.p(x,y)", reads=0, makes=1, unless=(_WORN,)),
    Postulate("having", "?.p(y,x) have.v(e) agent(e,x) theme(e,y)", "?.p(e,x)", words.PLACES, 2, 2),
    Postulate("shared-place", "?.v(e)", "aimed(e)", words.AIMING),
    Postulate("shared-place", "?.v(e)", "placing(e)", words.PLACING),
    Postulate(
        "shared-place", "?.p(e,y)", "located(e,y)", words.PLACES, reads=0, unless=("wearable(y)",)
    ),
    Postulate(
        "shared-place",
        "?.p(e,y) agent(e,x)",
        "?.p(x,y)",
        words.PATHS,
        0,
        1,
        ("aimed(e)", "placing(e)"),
    ),
    Postulate(
        "shared-place",
        "?.p(e,y) agent(e,x)",
        "?.p(x,y)",
        words.PLACES - words.PATHS - _BESIDE,
        0,
        1,
        ("placing(e) theme(e,z)", "aimed(e) at.p(e,z)", _WORN),
    ),
    Postulate("shared-place", "?.p(e,y) agent(e,x)", "?.p(x,y)", _BESIDE, 0, 1),
    Postulate(
        "shared-place", "?.a(e) agent(e,x) aimed(e) at.p(e,z)", "?.a(x)", words.PLACE_ADVERBS, 0, 1
    ),
    Postulate("having", "wear.v(e) with.p(e,y) agent(e,x)", "with.p(x,y)", reads=0, makes=1),
    Postulate("preposition", "?.v(e) in.p(e,y) region(y)", "through.p(e,y)", words.MOTION, 0, 2),
    Postulate(
        "company",
        "?.v(e) with.p(e,y) animal.n(y) agent(e,x)",
        "agent(e,y) together.a(e)",
        words.JOINT - {"talk", "speak", "chat", "eat", "work"},
        0,
        1,
    ),
    Postulate(
        "shared-place",
        "?.p(e,y) agent(e,x) region(y) aimed(e) at.p(e,z)",
        "?.p(x,y)",
        words.CONTAINING,
        0,
        1,
    ),
    Postulate("shared-place", "?.p(e,y) theme(e,x)", "?.p(x,y)", _SHARED, 0, 1, ("agent(e,z)",)),
    Postulate("shared-place", "?.p(e,y) theme(e,x)", "?.p(x,y)", _SHARED, 0, 2),
    Postulate("shared-place", "?.p(x,y) agent(e,x)", "?.p(e,y)", words.PLACES, 0, 2),
    Postulate("shared-place", "?.p(x,y) agent(e,x)", "?.p(e,y)", _SHARED, 1, 2, ("located(e,z)",)),
    Postulate("shared-place", "?.p(x,y) theme(e,x)", "?.p(e,y)", _SHARED, 0, 2),
    Postulate("shared-place", "?.p(y,z) wears(x,y)", "?.p(x,z)", _SHARED - {"over", "under"}, 0, 1),
    Postulate("shared-place", "?.p(e,y) content(e,f)", "?.p(f,y)", _SHARED, 0),
    Postulate(
        "shared-place", "?.a(e) agent(e,x)", "?.a(x)", words.PLACE_ADVERBS, 0, 1, ("aimed(e)",)
    ),
    Postulate("shared-place", "?.a(e) theme(e,x)", "?.a(x)", words.PLACE_ADVERBS, 0, 2),
    Postulate("shared-place", "?.a(x) agent(e,x)", "?.a(e)", words.PLACE_ADVERBS, 1, 2),
    Postulate(
        "nested-place",
        "?.p(y,z) located(x,y)",
        "?.p(x,z)",
        _one_of("in", "on", "at", "inside", "near", "next to", "by", "outside", "in front of"),
        0,
        0,
        ("wearable(z)", "aimed(x)"),
    ),
    Postulate(
        "nested-place",
        "?.p(x,y) of.p(y,z)",
        "?.p(x,z)",
        _one_of("in", "on", "at", "near"),
        0,
        0,
        ("wearable(y)", "depicts(y)"),
    ),
    Postulate(
        "nested-place",
        "?.n(y)",
        "depicts(y)",
        _one_of("picture", "photo", "photograph", "image", "map", "view", "front"),
    ),
    Postulate(
        "nested-place",
        "?.a(y) located(x,y)",
        "?.a(x)",
        words.PLACE_ADVERBS - {"together"},
        0,
        0,
        ("aimed(x)",),
    ),
    Postulate("nested-place", "?.p(x,y)", "?.a(x)", _one_of("outside", "inside"), 0),
    *(
        Postulate("particle", "?.v(e)", f"{name}.a(e)", verbs, makes=2)
        for name, verbs in words.IDLE_PARTICLES.items()
    ),
    Postulate(
        "having",
        "with.p(e,y) instrumentality.n(y) theme(e,z) agent(e,x)",
        "use.v(f) agent(f,x) theme(f,y)",
        reads=0,
        makes=2,
    ),
    Postulate(
        "particle", "?.p(x,y)", "?.a(x)", _one_of("behind", "around", "along", "by", "past"), 0, 2
    ),
    Postulate("collective", "several(x)", "group.n(x)"),
    Postulate("company", "≥2(x) agent(e,x)", "together.a(e)", makes=1),
    Postulate("preposition", "outdoors.a(x)", "outside.a(x)"),
    Postulate("preposition", "outside.a(x)", "outdoors.a(x)"),
    Postulate("preposition", "indoors.a(x)", "inside.a(x)"),
    *(
        Postulate(
            "preposition",
            "?.p(x,y)",
            f"{wide.replace(' ', '_')}.p(x,y)",
            _one_of(*narrow),
            2,
            2,
            ("wearable(y)", "aimed(x)"),
        )
        for wide, narrow in _COVERS.items()
    ),
    Postulate("preposition", "behind.p(x,y)", "in_front_of.p(y,x)", reads=1, makes=2),
    Postulate("preposition", "in_front_of.p(x,y)", "behind.p(y,x)", reads=1, makes=2),
    Postulate("preposition", "?.p(x,y)", "?.p(y,x)", _one_of("near", "next to"), 2, 2),
    Postulate(
        "preposition",
        "?.p(x,y)",
        "with.p(y,x)",
        _one_of("in", "on"),
        1,
        2,
        ("wearable(y)", "agent(x,z)"),
    ),
    Postulate("preposition", "?.n(y)", "region(y)", _one_of(*REGIONS)),
    Postulate(
        "preposition",
        "?.p(x,y) region(y)",
        "in.p(x,y) on.p(x,y) at.p(x,y)",
        _one_of("in", "on", "at"),
        2,
        2,
        ("aimed(x)",),
    ),
    Postulate("particle", "?.a(e) theme(e,y)", "?.p(e,y)", _one_of("up", "down", "off", "over")),
    Postulate("particle", "?.p(e,y) agent(e,x)", "?.a(e) theme(e,y)", _one_of("up", "down"), 0, 2),
    *(
        postulate
        for name, verbs in words.PREPOSITIONAL.items()
        for postulate in (
            Postulate(
                "prepositional-object",
                f"?.v(e) {name}.p(e,y)",
                "theme(e,y)",
                verbs,
                0,
                0,
                ("theme(e,z)",),
            ),
            Postulate("prepositional-object", "?.v(e) theme(e,y)", f"{name}.p(e,y)", verbs),
        )
    ),
    Postulate(
        "company", "?.v(e) with.p(e,y) person.n(y)", "agent(e,y) together.a(e)", words.JOINT, 0, 1
    ),
    Postulate(
        "company",
        "?.v(e) to.p(e,y) agent(e,x) sum(z,x,y)",
        "agent(e,z)",
        _one_of("talk", "speak", "chat"),
        0,
    ),
    Postulate(
        "body-part",
        "body_part.n(y) theme(e,y) agent(e,x)",
        "owner(y,x)",
        makes=2,
        unless=("owner(y,z)", "of.p(y,z)"),
    ),
    Postulate(
        "body-part",
        "body_part.n(y) with.p(x,y)",
        "owner(y,x)",
        makes=2,
        unless=("owner(y,z)", "of.p(y,z)"),
    ),
    Postulate(
        "body-part",
        "body_part.n(y) on.p(x,y)",
        "owner(y,x)",
        makes=2,
        unless=("owner(y,z)", "of.p(y,z)"),
    ),
    Postulate("compound", "?.n(y) of.p(x,y)", "?.a(x)", reads=0, makes=2),
    Postulate("compound", "?.n(y) for.p(x,y)", "?.a(x)", reads=0, makes=2),
    Postulate("light-verb", "?.n(y) theme(e,y) take.v(e)", "?.v(e)"),
    Postulate("light-verb", "?.n(y) theme(e,y) do.v(e)", "?.v(e)"),
    Postulate(
        "light-verb",
        "?.v(e) agent(e,x)",
        "?.n(y) theme(e,y) take.v(e) do.v(e)",
        makes=2,
        unless=("theme(e,z)",),
    ),
    Postulate("collective", "≥3(x)", "group.n(x)"),
    Postulate("collective", "many.a(x) ≥2(x)", "group.n(x)"),
    Postulate("collective", "?.n(x)", "≥3(x)", _one_of("group", "crowd", "team", "herd", "flock")),
    Postulate(
        "collective", "?.n(x)", "≥2(x)", _one_of("couple", "family", "band", "they"), reads=1
    ),
    Postulate("collective", "crowd.n(x)", "many.a(x)"),
    Postulate("collective", "many.a(x) person.n(x)", "crowd.n(x)"),
    Postulate("other", "?.n(y) other.a(y) ?.n(x)", "other.a(x)", makes=2),
    Postulate("other", "theme(e,y) agent(e,x) person.n(x) person.n(y)", "other.a(y)", makes=2),
    Postulate("other", "sum(z,x,y)", "other.a(x) other.a(y)", makes=2),
    Postulate("pronoun", "male.n(x)", "he.n(x)"),
    Postulate("pronoun", "female.n(x)", "she.n(x)"),
    Postulate("pronoun", "≥2(x)", "they.n(x)", makes=2),
    Postulate("pronoun", "?.n(x)", "person.n(x)", _one_of("he", "she", "i", "you", "we")),
    Postulate("pronoun", "?.n(x)", "?.a(x)", _one_of("male", "female")),
    Postulate("pronoun", "?.a(x)", "?.n(x)", _one_of("male", "female")),
    Postulate("same-indefinite", "a(x)", "the(x)"),
    Postulate("same-definite", "?.n(x) ?.n(y) the(x)", "same(x,y) same(y,x)"),
    *(Postulate("sum", f"?.{k}(x) ?.{k}(y) sum(z,x,y)", f"?.{k}(z)") for k in "na"),
    Postulate("sum", "?.v(e) ?.v(f) agent(e,x) agent(f,y) sum(z,x,y)", "?.v(g) agent(g,z)"),
    Postulate("sum", "?.n(v) ?.n(w) wears(x,v) wears(y,w) sum(z,x,y)", "?.n(u) wears(z,u)"),
    Postulate("sum", "?.p(x,w) ?.p(y,w) sum(z,x,y)", "?.p(z,w)"),
    Postulate("sum", "?.p(w,x) ?.p(w,y) sum(z,x,y)", "?.p(w,z)"),
    *(Postulate("sum", f"{r}(e,x) {r}(e,y) sum(z,x,y)", f"{r}(e,z)") for r in ("agent", "theme")),
    *(Postulate("member", f"{r}(e,z) member(x,z)", f"{r}(e,x)") for r in ("agent", "theme")),
    Postulate("member", "?.p(z,y) member(x,z)", "?.p(x,y)"),
    *(Postulate("equality", f"?.{k}(x) same(x,y)", f"?.{k}(y)") for k in "nax"),
    *(Postulate("equality", f"?.{k}(x,z) same(x,y)", f"?.{k}(y,z)") for k in "pc"),
    *(Postulate("equality", f"?.{k}(z,x) same(x,y)", f"?.{k}(z,y)") for k in "pc"),
    *(
        Postulate("equality", f"{r}(z,x) same(x,y)", f"{r}(z,y)")
        for r in ("agent", "theme", "owner")
    ),
    Postulate("equality", "owner(x,z) same(x,y)", "owner(y,z)"),
    Postulate("order", "?.c(x,y) ?.c(y,z)", "?.c(x,z)"),
    Postulate("order", "?.c(x,y) ?.c(y,x)", ""),
)
