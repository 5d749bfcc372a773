import pytest

from cbr import Query, QueryError, parse_query, read_queries
from cbr.query.files import parse_queries

GIN = Query(want=("Apple juice", "Gin"), avoid=("Mint",))


def written(tmp_path, text, name="file.txt"):
    path = tmp_path / name
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize(
    "text",
    [
        "d=Apple%20juice|Gin&u=Mint",
        "d=Apple+juice%7CGin&u=Mint",
        " D=Apple juice | Gin&amp;U=Mint& ",
        "u=Mint&d=Apple%20juice&d=Gin",
        "http://localhost/ccc?d=Apple%20juice|Gin&u=Mint",
    ],
)
def test_spellings_of_the_contests_query(text):
    assert parse_query(text) == GIN


def test_every_field_survives_its_own_spelling():
    query = Query(("a & b",), ("c",), ("d",), ("vegan",), "drink", None, 2, ("quick:0.5", "cheap"), 1.5, "us")
    assert parse_query(str(query)) == query


def test_an_answer_never_shows_the_users_name():
    assert str(parse_query("d=Gin&user=ada")) == "d=Gin"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("gin", "not part of a query"),
        ("x=Gin", "unknown key"),
        ("k=drink|soup", "one kind"),
        ("missing=1.5", "whole number"),
        ("servings=0", "servings is 0"),
        ("servings=many", "give a number"),
        ("units=imperial", "metric, us"),
        ("http://[=", "empty"),
        ("prefer=quick:2", "from 0 to 1"),
        ("prefer=spicy", "healthy, quick, cheap"),
        ("d=" + "|".join(map(str, range(51))), "too many"),
    ],
)
def test_bad_queries_say_what_is_wrong(text, message):
    with pytest.raises(QueryError, match=message):
        parse_query(text)


def test_xml_queries(tmp_path):
    path = written(
        tmp_path,
        """<cccQueries>
          <cccQuery><desired><ingredient>Apple juice</ingredient><ingredient> Gin </ingredient></desired>
            <undesired><ingredient>Mint</ingredient></undesired></cccQuery>
          <cccQuery><available><ingredient>Rum</ingredient></available><diet>vegan</diet><user>ada</user>
            <missing>1</missing><servings>2</servings></cccQuery>
        </cccQueries>""",
    )
    second = Query(have=("Rum",), diets=("vegan",), user="ada", missing=1, servings=2)
    assert [entry.query for entry in read_queries(path)] == [GIN, second]


def test_xml_that_breaks_the_schema_is_refused_with_its_line(tmp_path):
    with pytest.raises(QueryError, match=r"line 2.*wanted"):
        read_queries(written(tmp_path, "<cccQuery>\n<wanted/></cccQuery>"))


def test_a_bad_line_keeps_the_others_in_their_places(tmp_path):
    first, bad, last = read_queries(written(tmp_path, '\ufeff# mine\r\n"d=Gin"\r\n\r\nrum\r\nd=Rum\r\n'))
    assert (first.query.want, last.query.want) == (("Gin",), ("Rum",))
    assert isinstance(bad.query, QueryError)
    assert bad.place.endswith("line 4")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_spreadsheets_column_of_queries(tmp_path, encoding):
    path = tmp_path / "queries.csv"
    path.write_bytes('sep=;\r\nQuery;;\r\n"d=Apple juice|Gin&u=Mint";;\r\n;;\r\n'.encode(encoding))
    assert [entry.query for entry in read_queries(path)] == [GIN]


def test_a_comment_does_not_cut_a_name_short(tmp_path):
    xml = "<cccQuery><undesired><ingredient>Peanut <!-- crunchy -->butter</ingredient></undesired></cccQuery>"
    assert read_queries(written(tmp_path, xml))[0].query.avoid == ("Peanut butter",)


def test_another_encoding_is_refused_with_its_line(tmp_path):
    path = tmp_path / "queries.txt"
    path.write_bytes("d=Gin\nd=Cachaça".encode("cp1252"))
    with pytest.raises(QueryError, match=r"line 2.*UTF-8"):
        read_queries(path)


@pytest.mark.parametrize("names", ["lemon,lime", "Lemon; Lime", "lemon, lime,"])
def test_foods_parted_by_commas_are_each_avoided(bundled, names):
    assert bundled.constraints(parse_query(f"u={names}")).avoid == ("Lemon", "Lime")


def test_commas_are_no_way_round_the_limit_on_wants(bundled):
    names = [food for food in bundled.base.stock if "," not in food][:51]
    with pytest.raises(QueryError, match="too many"):
        bundled.constraints(Query(want=(",".join(names),)))


def test_dishes_and_cuisines_are_spelt_in_keys_and_in_xml():
    query = Query(dishes=("pad thai", "risotto"), cuisines=("thai",))
    xml = b"<cccQuery><dish>pad thai</dish><cuisine>thai</cuisine><dish>risotto</dish></cccQuery>"
    assert str(query) == "dish=pad%20thai|risotto&cuisine=thai"
    assert parse_query(str(query)) == query == parse_queries(xml, "a.xml")[0].query
