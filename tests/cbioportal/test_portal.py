"""The client's manners, against a loopback portal."""

import socket
import sys

import pytest
import tenacity

from tripodcheck.api import InputError
from tripodcheck_cbioportal import client

ABOUT = "name: n;description: d;citation: c;pmid: 1;type_of_cancer: difg"
SAMPLES = "#P|S;#P|S;#STRING|STRING;#1|1;PATIENT_ID|SAMPLE_ID;A|a;B|b"


@pytest.fixture(autouse=True)
def waits(portal, study, monkeypatch):
    """Serve a study called `small`, and note each wait in place of sleeping."""
    portal.folder = study("small", meta_study=ABOUT, data_clinical_sample=SAMPLES).parent
    noted = []
    monkeypatch.setattr(tenacity.nap.time, "sleep", noted.append)
    return noted


def test_replies_are_cached_until_refreshed(run, portal, tmp_path):
    first = run("small").csv
    asked = len(portal.requests)
    assert run("small").csv == first
    assert len(portal.requests) == asked
    for file in (tmp_path / "cache").iterdir():
        file.write_text("{")
    assert "--refresh" in run("small", refused=True)
    assert run("small", "--refresh").csv == first
    assert len(portal.requests) == 2 * asked


def test_it_backs_off(run, portal, waits):
    cut_off = (200, {"Content-Length": 99}, "{")
    portal.scripted = [(503, {}, ""), cut_off, (429, {"Retry-After": 7}, ""), (429, {}, "")]
    assert list(run("small").rows) == ["A", "B"]
    assert waits == [1, 2, 7, 8]


def test_it_gives_up(run, portal, tmp_path):
    portal.scripted = [(429, {}, "")] * 10
    assert "status 429" in run("small", refused=True)
    assert len(portal.requests) == 6
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((200, {}, "<html>Sign in</html>"), "ends in /api"),
        ((200, {}, "[]"), "ends in /api"),
        ((401, {}, ""), "CBIOPORTAL_TOKEN"),
        ((302, {"Location": "/login"}, ""), "status 302"),
    ],
)
def test_a_wrong_reply_is_explained_and_not_cached(run, portal, reply, message):
    portal.scripted = [reply]
    assert message in run("small", refused=True)
    assert list(run("small").rows) == ["A", "B"]


def test_unknown_names(run):
    assert "status 404" in run("smal", refused=True)
    assert "knows no gene TP35" in run("small", "--genes", "TP35", refused=True)
    assert "not a web address" in run("small", "--portal", "127.0.0.1", refused=True)


def test_an_endless_reply_is_refused(run, monkeypatch):
    monkeypatch.setattr(client, "MAX_REPLY", 10)
    assert "exceeds" in run("small", refused=True)


def test_the_token_goes_only_to_a_named_portal(run, portal, monkeypatch, tmp_path):
    monkeypatch.setenv("CBIOPORTAL_TOKEN", "sesame")
    done = run("small")
    assert {one.headers["Authorization"] for one in portal.requests} == {"Bearer sesame"}
    assert "sesame" not in str(done.provenance) + "".join(map(str, (tmp_path / "cache").iterdir()))
    assert "Authorization" not in client.headers_for(None)
    with pytest.raises(InputError, match="https"):
        client.headers_for("http://portal.invalid/api")


def test_only_study_ids_need_the_extra(run, portal, monkeypatch):
    monkeypatch.delitem(sys.modules, client.__name__)
    monkeypatch.setitem(sys.modules, "httpx", None)
    assert "`cbioportal` extra" in run("small", refused=True)
    assert list(run(portal.folder / "small").rows) == ["A", "B"]


def test_a_portal_that_is_down(run):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/api"
        assert "no answer" in run("small", "--portal", url, refused=True)
