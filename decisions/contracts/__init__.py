"""The shape of everything that the server sends, each declared once.

mypy holds the builders to these, OpenAPI is derived from them, and nothing checks them at run time.
What differs between kinds of question is in each kind's folder, and is joined in `kinds` and
`states`. `TypedDict` comes from `typing_extensions`, the only one that pydantic reads on 3.11.
"""
