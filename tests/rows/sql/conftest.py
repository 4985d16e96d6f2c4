import pytest

from fixtures.small_tables import save_text
from reader.rows.sql import handover


@pytest.fixture(params=["sent", "kept"])
def either_way(request, monkeypatch):
    """Small tables are sent with each query, and big ones kept in a file of DuckDB's."""
    if request.param == "kept":
        monkeypatch.setattr(handover, "MAX_SENT_CELLS", -1)


@pytest.fixture
def ledger(root):
    save_text(
        root,
        "t.csv",
        "Date;Lieu;Qté;Net;Taxe;Brut;Note",
        "05.01.2026;Genève;3;0,10;0,2;0,30;1",
        "20.01.2026;GENEVE;0;1000,10;0,081;1000,181;n/a",
        "17.02.2026;Zürich;2;-1000,00;0;-1000,00;3",
        "Total;;5;0,20;0,281;0,481;",
    )
    return [{"name": "t", "file": "t.csv"}]


@pytest.fixture
def ask(reader, ledger):
    return lambda sql, **arguments: reader.query_rows(sql, ledger, **arguments)
