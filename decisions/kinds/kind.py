"""All that a kind of question supplies. A method with a body is one that a kind may do without."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Hashable, Iterator, Mapping, Sequence

from decisions.contracts import kinds
from decisions.contracts.charts import Charts
from decisions.contracts.question import AnyFlag, AnySeat
from decisions.kinds.options import Options
from decisions.kinds.parts import Asked, Figures, Given, Json, NameOf, Played, Stored, Terms
from decisions.kinds.places import Places
from decisions.method import limits
from decisions.method.errors import place
from decisions.method.lazy import spooled
from decisions.method.setting_rows import Rule
from decisions.privacy.reader import Label, Lot, Said
from decisions.words import later

Names = Mapping[str, str]
"""Options' names, by key."""


def mean_bytes(names: Collection[str]) -> int:
    return len("".join(names).encode()) // (len(names) or 1) + 1


class View(ABC):
    """What a question shows at one moment. It is kept until the room changes, for every reader.

    So it holds no words: whatever it says, it says when asked, in the language then spoken.
    """

    @abstractmethod
    def result(self) -> kinds.Result:
        """What the latest result says of the group alone, with its `round` and `headline`."""

    @abstractmethod
    def seat(self, seat_id: str, stored: Stored | None) -> AnySeat:
        """A seat's own `answer`, with its `step` and its `task` while a round is open."""

    def round(self, *, with_result: bool) -> Mapping[str, object]:
        """More fields of the latest round. Without `with_result`, none may tell of the result."""
        return {}

    def seats(self, *, with_result: bool) -> Mapping[str, object]:
        """More fields of every seat's state."""
        return {}

    def console(self, name_of: NameOf) -> Mapping[str, object]:
        """More fields of the moderator's state."""
        return {}

    def firmness(self, insight: Json) -> tuple[list[str], bool]:
        """The insight in words, and whether another round is unlikely to help."""
        return [], False

    def standing(self, seat_id: str) -> kinds.Standing | None:
        """A seat's place in the result, for the roster."""
        return None


class Kind(ABC):
    format: int
    """Of what `freeze` writes. Results in an earlier one go through `upgraded` once."""
    figures: Figures
    """Those of its `analysis` that `verify` compares."""

    reason_per_option = False
    """Whether the room reads an expert's latest reason about each option, or only their latest."""
    itemwise = False
    """Each option stands alone: a round may ask about only some, and an answer comes in pieces."""
    fewest_options, most_options, longest_name = 2, limits.ALTERNATIVES, limits.NAME_LENGTH

    # Rules

    rows: Mapping[str, Rule] = {}
    """Its settings, as forms and reports list them."""
    presets: Sequence[str] = ()
    fixed_settings: Sequence[str] = ()
    """Those that give stored answers their meaning, and so stay once a round has opened."""

    longest_label = limits.NAME_LENGTH

    def labels(self, settings: Json) -> list[str]:
        """The moderator's own texts among these rules, which can be translated."""
        return []

    def options_needed(self, settings: Json) -> int:
        """For a round under these rules."""
        return self.fewest_options

    @abstractmethod
    def rules(self, stored: Json | None, changes: Mapping[str, object]) -> Json:
        """Settings with `changes` made. They hold `quorum`, `max_rounds` and `method_version`."""

    # Answers

    @abstractmethod
    def checker(self, asked: Asked, unheard: Collection[str]) -> Callable[[str, object], Json]:
        """From a seat and what it sent to the answer to store, or InputError.

        Senders may not have heard of the options in `unheard`.
        """

    def joined(self, earlier: Json, later: Json) -> Json:
        """What two answers of one seat in one round come to."""
        return later

    def finished(self, asks: Collection[str], answer: Json) -> bool:
        """Whether its seat counts as having answered a round that asks about these options."""
        return True

    @abstractmethod
    def renamed(self, answer: Json, names: Names) -> Json:
        """Without whatever is about options missing from `names`; empty if nothing is left."""

    def from_file(self, answer: Json, names: Names, *, all_offered: bool) -> Json:
        """A file's answer under the question's names; empty if none of it is about those.

        Unless `all_offered`, the question has options that the file never put to its experts.
        """
        return self.renamed(answer, names)

    @abstractmethod
    def abstains(self, answer: Json) -> bool: ...

    @abstractmethod
    def gives_opinion(self, asked: Asked, stored: Stored) -> bool:
        """Whether a seat that had no opinion would have one after this answer."""

    def reasons(self, answer: Json) -> list[Said]:
        return []

    def without_reasons(self, answer: Json, texts: Container[str]) -> Json:
        return answer

    # Rounds

    def next_round(self, asked: Asked, *, changed: bool) -> tuple[str, str | None]:
        """The kind of round that follows a result, and why to decide instead.

        `changed`: the options or the facts have, since that result's round.
        """
        assert asked.result
        return ("fresh", None) if changed else (asked.result.next_round, asked.result.decide)

    def to_ask(self, asked: Asked) -> list[str]:
        """The options that the next round would ask about."""
        return [option.key for option in asked.options.offered]

    def fewest_counted(
        self, asked: Asked, stored: Mapping[str, Stored], seats: Container[str]
    ) -> int:
        """Itemwise: how many of `seats` count towards the quorum of the item that has fewest."""
        raise NotImplementedError

    @abstractmethod
    def counted(
        self, options: Options, terms: Terms, stored: Mapping[str, Stored]
    ) -> dict[str, Json]:
        """By seat, the answers as a round that closed on these terms counts them."""

    @abstractmethod
    def play(self, previous: Played | None, given: Given) -> Played: ...

    def replay(self, rounds: Sequence[Given]) -> Sequence[Played]:
        """Large results are read when they are asked for, so make no list of them."""

        def in_turn() -> Iterator[Played]:
            result = None
            for given in rounds:
                with place(later("round %(number)s", number=given.terms["number"])):
                    result = self.play(result, given)
                yield result

        return spooled(in_turn())

    @abstractmethod
    def freeze(self, result: Played) -> bytes: ...

    @abstractmethod
    def thaw(self, data: bytes) -> Played: ...

    def upgraded(self, result: Played, previous: Played | None, given: Given) -> Played:
        """A counted result that was thawed from an earlier format, with whatever that lacked."""
        return result

    def excused(self, result: Played, round_kind: str) -> set[str]:
        """The seats that count towards the next round's quorum without answering."""
        return set()

    def not_asked(self, result: Played, round_kind: str) -> set[str]:
        """The seats for which a next round of this kind need not wait."""
        return set()

    def penalised(self, result: Played, seat_id: str) -> bool:
        return False

    # What is shown

    @abstractmethod
    def view(self, asked: Asked, *, waived: Collection[str] = (), excused: bool = False) -> View:
        """`waived` at the last close; `excused`: the facts have changed during this round."""

    def dispute(self, result: Played) -> Sequence[str]:
        """The options whose reasons the room most needs to read."""
        return ()

    def placer(self, result: Played) -> Callable[[str, Said], Said]:
        """From a seat and a reason with no stance to where its opinion in this result puts it."""
        return lambda seat_id, said: said

    def flagged(self, result: Played) -> list[str]:
        """The seats that this result flags."""
        return []

    def flag(
        self, results: Sequence[Played], seat_id: str, at: int, names: Names, name_of: NameOf
    ) -> AnyFlag:
        """A seat's flag in the result at position `at`, with evidence, `waived` and `waivable`."""
        raise NotImplementedError

    # The record, from which reports are made

    in_panel = in_analysis = Places()
    """Where the moderator's texts stand. A panel's places serve for settings and answers too."""

    @abstractmethod
    def panel(self, title: str, rounds: Sequence[Given], names: Names) -> Json:
        """All that the rounds were played from. Its `rounds` hold the answers by seat."""

    @abstractmethod
    def rounds_in(self, panel: Json, analysis: Json) -> list[Given]:
        """Back from a `panel` that anyone may have written, or InputError. Names serve as keys."""

    @abstractmethod
    def relabelled_panel(self, panel: Json, label: Label) -> Json:
        """With other labels for its experts."""

    @abstractmethod
    def relabelled_analysis(self, analysis: Json, label: Label) -> Json: ...

    @abstractmethod
    def by_lot(self, panel: Json, analysis: Json, lots: Iterator[Lot]) -> tuple[Lot, Json, Json]:
        """One of `lots`, and both parts under it: with the same figures, and no earlier order."""

    @abstractmethod
    def analysis(
        self, results: Sequence[Played], names: Names, insight: Json | None, *, whole: bool
    ) -> Json:
        """Its `rounds` have `round`, `kind` and `answered`. Unless `whole`, only for `charts`."""

    def for_reports(self, analysis: Json) -> Json:
        """In the same shape, without any bulk that no report reads."""
        return analysis

    def recorded(self, result: Played, inputs: bytes, names: Names) -> int:
        """About how many bytes a round adds to the record. `inputs` is JSON, with options' keys."""
        mentions = inputs.count(b'"o') * mean_bytes(names.values())
        return len(inputs) + mentions + 50 * len(result.experts)

    def most_recorded(self, options: Collection[str]) -> int:
        """About the most bytes that one expert adds in a round that asks about these."""
        return len(options) * (mean_bytes(options) + 6) + 50

    def insight(self, results: Sequence[Played], latest: Given, names: Names) -> Json:
        """How firm the latest result is, as figures. A worker stores it after the result."""
        return {}

    def charts(self, analysis: Json, name_of: NameOf | None) -> Charts:
        """Figures by name. Without `name_of` they are for the room, and show nobody."""
        return {}

    def diagnostics(self, rounds: Sequence[Given], names: Names, name_of: NameOf | None) -> Json:
        """Without `name_of`, they tell of no one expert."""
        return {"diagnostics": {"sentences": []}, "charts": {}}

    # For an anonymous question

    def traces(self, given: Given) -> Mapping[str, Hashable]:
        """By seat, what a moderator may know of it that this round's panel shows too."""
        return dict.fromkeys(given.answers, True)

    def untraceable(self, set_aside: Sequence[Json]) -> list[Json]:
        """What may be shown of these answers, though a moderator saw who gave them in time.

        A whole answer could be matched to its row in the panel.
        """
        return []

    def without_few(self, analysis: Json) -> Json:
        """With no figure about an option that only one or two experts judged."""
        return analysis

    def without_experts(self, analysis: Json) -> Json:
        """In the same shape, with nothing about any one expert."""
        raise NotImplementedError
