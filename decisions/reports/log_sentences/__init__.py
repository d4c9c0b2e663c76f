"""By event, or by the case of it that `log_words` names. A plural goes by the entry's `count`."""

from decisions.reports.log_sentences import people, rounds, sitting

SENTENCES = people.SENTENCES | rounds.SENTENCES | sitting.SENTENCES
OF_THE_MEETING = {*people.SENTENCES, *sitting.OF_THE_MEETING, "trust_imported"}
"""The events that are about no one question."""
