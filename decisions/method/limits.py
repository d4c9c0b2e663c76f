"""The largest input that the product takes. Past these it refuses before doing any work."""

EXPERTS = 20_000
ALTERNATIVES = 50
CRITERIA = 8
GROUPS = 200
ROUNDS = 100
TRUST_STATEMENTS = 1_000_000
NAME_LENGTH = 200
REASON_LENGTH = 2000
FILE_BYTES = 64 * 2**20
RECORD_BYTES = 2**30
# No round opens that could take a record past this. The rest is for what comes during a round.
PLANNED_RECORD_BYTES = RECORD_BYTES * 3 // 4
# Completed trust in a panel of thousands breaks millions of links. Past this they are only counted.
LISTED_LINKS = 1_000_000
