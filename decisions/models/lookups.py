"""`field__among=values`: like `__in`, for thousands of strings at once.

Django prepares each value of `__in` on its own, which costs more than the query, and gives each a
parameter, of which a statement can have only so many. Here the list is a single parameter. Give
thousands as a set, since Django still looks at each item of a list.
"""

from typing import Any

import orjson
from django.db.models import Field, ForeignObject, Lookup


@ForeignObject.register_lookup
@Field.register_lookup
class Among(Lookup):
    lookup_name = "among"
    prepare_rhs = False

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        column, parameters = self.process_lhs(compiler, connection)
        values = orjson.dumps(list(self.rhs)).decode()
        return f"{column} IN (SELECT value FROM json_each(%s))", (*parameters, values)

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} = ANY(%s)", (*parameters, list(self.rhs))
