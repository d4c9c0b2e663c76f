"""A room whose agreement rests on one person's two seats."""


def agreed_by_a_double(meeting):
    """Three people put Boats first and two Medics, but one of the three has both these seats."""
    experts = [*meeting.seat(5), meeting.join("Expert 1")]
    boats, medics = ["Boats", "Medics", "Scouts"], ["Medics", "Boats", "Scouts"]
    rankings = [boats, boats, boats, medics, medics, boats]
    meeting.play((e, {"ranking": ranking}) for e, ranking in zip(experts, rankings, strict=True))
    return experts[0], experts[-1]
