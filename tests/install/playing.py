"""What any installation must be able to do."""


def play_by_socket(meeting):
    experts = meeting.seat(4)
    meeting.open()
    for expert in experts:
        with expert.socket() as socket:
            assert socket.answer("a", 1, {"ranking": ["Medics", "Boats"]})["type"] == "saved"
    assert meeting.close()["result"]["leader"] == "Medics"
    meeting.decide("Medics")
    return experts
