import pytest

from decisions.formats.edges import read_edges
from decisions.method.errors import InputError


@pytest.mark.parametrize(
    "data",
    [
        b"source,target,weight\na,b,1.5\nb,c,2\n",
        "My network\n\nWeight;Target;Source\r\n1,5;b;a\r\n2;c;b\r\n".encode("utf-16"),
        b"from\tto\tvalue\na\tb\t1\nb\ta\t0.5\nb\tc\t2\n",
    ],
)
def test_the_same_network_is_read_however_it_was_saved(data):
    assert read_edges(data).edges == (("a", "b", 1.5), ("b", "c", 2))


def test_an_edge_with_no_weight_counts_once_though_listed_both_ways():
    assert read_edges("source,target\na,b\nb,a\n").edges == (("a", "b", 1),)


def test_lone_names_lookalikes_and_unread_columns_are_noted():
    network = read_edges("source,target,kind\na,A,friend\nc,,\n")
    assert network.nodes == ("a", "A", "c")
    assert [note[:16] for note in network.notes] == [
        "Columns that wer",
        "Rows with one na",
        "These look alike",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\nb,c\n", "row 1: the headings must be source, target"),
        ("source,target\n", "no rows"),
        ("source,target,weight\na,b,-1\n", "row 2, column 3: '-1' is not a weight"),
        ("source,target,weight\na,b,1\nb,c,\n", "row 3, column 3: the empty cell is no weight"),
        ("source,target,weight\na,b,strong\n", "'strong' is not a weight"),
        ("source,target,weight\na,,1\n", "row 2, column 2: the empty cell should name a node"),
        ("source,target,weight\na,b,0,5\n", "row 2, column 4: .* too many cells"),
        ("Source,Target,Liking\na,b,3\na,c,-8\n", "row 3, column 3: '-8' is not a weight"),
        ("source,target,year\na,b,2026\n", "which column holds the weights"),
        ("source,target,target\na,b,c\n", "repeats column 2"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(text, cause):
    with pytest.raises(InputError, match=f"edges.csv: .*{cause}"):
        read_edges(text, "edges.csv")
