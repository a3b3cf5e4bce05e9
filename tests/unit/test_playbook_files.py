import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.playbooks.fields_file import fields_yaml, parse_fields
from app.playbooks.files import files_of, read_bundle, template, template_names, write_files
from domain.common.errors import Invalid, LimitExceeded
from domain.playbooks.bundles import Bundle
from domain.playbooks.cues import Cues
from domain.playbooks.fields import FieldDefinition, FieldType, Layout, Rubric, Section

FIELDS = """overview:
  top_row: [tier, null]

fields:
  - key: tier
    label: Tier
    type: select
    owner: pricer
    options: [gold, silver]

  - key: need
    label: Need
    type: text
    rubric:
      red: None
      yellow: Vague
      green: Clear
      needs_buyer_evidence: true
"""
DOCUMENTS = {"PLAYBOOK.md": "\ufeffSell.\r\n", "subagents/pricer.md": "Price it, café\rno end"}


@pytest.fixture
def folder(tmp_path):
    write_files(files_of(parse_fields(FIELDS, DOCUMENTS)), tmp_path / "book")
    return tmp_path / "book"


def test_a_folder_round_trips_byte_for_byte(folder):
    (folder / ".git").mkdir()
    for ignored in (".git/notes.md", ".draft.md", "logo.png"):
        (folder / ignored).write_bytes(b"\xff")
    rubric = Rubric("None", "Vague", "Clear", needs_buyer_evidence=True)
    fields = (
        FieldDefinition(
            "", "", "tier", "Tier", FieldType.SELECT, options=("gold", "silver"), needs_quote=True
        ),
        FieldDefinition("", "", "need", "Need", FieldType.TEXT, 1, rubric=rubric, needs_quote=True),
    )
    assert read_bundle(folder) == Bundle(DOCUMENTS, fields, {"tier": "pricer"}, Layout(("tier", None)))
    assert (folder / "fields.yaml").read_text() == FIELDS


@pytest.mark.parametrize("name", template_names())
def test_templates_round_trip(name, tmp_path):
    write_files(files_of(template(name)), tmp_path)
    assert read_bundle(tmp_path) == template(name.upper())


def test_an_unknown_template_names_the_choices():
    with pytest.raises(Invalid, match=r"Choose one of .*meddpicc"):
        template("../agents")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("overview", "\ufeff---\noverview"),
        ("select", "Select"),
        ("true", "Yes"),
        ("pricer", "pricer.md"),
        ("type: text", "type: text\n    options:"),
    ],
)
def test_other_spellings_read_the_same(old, new):
    assert parse_fields(FIELDS.replace(old, new), DOCUMENTS) == parse_fields(FIELDS, DOCUMENTS)


def test_options_stay_as_typed():
    bundle = parse_fields(FIELDS.replace("gold, silver", "10.50, true, 007, 2027-01-31"), DOCUMENTS)
    assert bundle.fields[0].options == ("10.50", "true", "007", "2027-01-31")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("label: Tier", "lable: Tier", "Line 6: field tier, lable: .*Did you mean label"),
        ("label: Tier", "id: x", "field tier, id: There is no such key"),
        ("    label: Tier\n", "", "Line 5: field tier, label: It is missing"),
        ("label: Tier", "label: Tier: gold", "Line 6: this is not valid YAML"),
        ("label: Tier", "label: *tier", "Line 6: .*must be in quotes"),
        ("label: Tier", "label: A\n    label: B", "Line 7: 'label' is given twice"),
        ("label: Tier", "label:\xa0Tier", "Line [67]: .*no-break space"),
        ("    label: Tier", "\tlabel: Tier", "Line 6: .*a tab"),
        ("select", "choice", "Line 7: field tier, type: .*'select'"),
        ("pricer", "prizer", "Line 8: field tier, owner: There is no agent at subagents/prizer.md"),
        ("[gold, silver]", "gold, silver", "Line 9: field tier, options: It is a list"),
        ("silver", "Gold", "Line 9: field tier, options: .*same option"),
        ("key: need", "key: tier", "Line 11: field tier, key: An earlier field"),
        ("green:", "gren:", "Line 17: field need, rubric.gren: There is no such key"),
        ("true", "maybe", "Line 18: field need, rubric.needs_buyer_evidence: It is true or false"),
        ("type: text", "type: text\n    cues: {phrase: [a]}", "cues.phrase: There is no such key"),
        ("null", "size", "Line 2: overview, top_row: The playbook has no field 'size'"),
        ("overview", "layout", "layout: There is no such key"),
        ("fields:", "fields:\n  - stage", "Line 5: field 1: It holds lines"),
        pytest.param(FIELDS, "", "It needs a list", id="empty"),
    ],
)
def test_a_bad_fields_file_is_refused_with_line_field_and_cause(folder, old, new, message):
    (folder / "fields.yaml").write_text(FIELDS.replace(old, new))
    with pytest.raises(Invalid, match=f"^fields.yaml: .*{message}"):
        read_bundle(folder)


@pytest.mark.parametrize(
    ("path", "content", "message"),
    [
        ("PLAYBOOK.md", b"\n<trigger/>", "Line 2: a trigger needs a type"),
        ("subagents/pricer.md", b"---\norder: 3\n---\n", "Line 2: order"),
        ("notes.md", b"ok\ncaf\xe9", "Line 2: this is not UTF-8"),
        ("notes.MD", b"", "not a document path"),
    ],
)
def test_a_bad_document_is_refused_by_name(folder, path, content, message):
    (folder / path).write_bytes(content)
    with pytest.raises(Invalid, match=f"^{path}: .*{message}"):
        read_bundle(folder)


def test_a_missing_or_oversized_file_is_refused(folder):
    with pytest.raises(LimitExceeded, match=r"fields\.yaml: .*100 bytes"):
        read_bundle(folder, most_bytes=100)
    with pytest.raises(Invalid, match=r"has no PLAYBOOK\.md"):
        read_bundle(folder / "subagents")


def test_a_link_out_of_the_folder_is_neither_read_nor_written(folder):
    private = folder.parent / "private.txt"
    private.write_text("mine")
    (folder / "notes.md").symlink_to(private)
    with pytest.raises(Invalid, match="outside"):
        read_bundle(folder)
    with pytest.raises(Invalid, match="outside"):
        write_files({"notes.md": "theirs"}, folder)
    assert private.read_text() == "mine"


texts = st.sampled_from(
    ["null", "~", "no", "1e3", "<<", "=", "*a", "a: b", "a #b", "- a", "a\n\n b"]
) | st.text(st.characters(codec="utf-8", exclude_characters="\0,"), min_size=1).map(str.strip).filter(bool)


@settings(derandomize=True, deadline=None, database=None)
@given(texts, st.booleans())
def test_any_text_survives_the_fields_file(text, flag):
    field = FieldDefinition(
        "", "", "null", text, FieldType.SELECT, 0, text, (text,), (text,),
        rubric=Rubric(text, text, text, flag), cues=Cues(phrases=(text,)), needs_quote=flag, archived=flag,
    )  # fmt: skip
    bundle = Bundle({}, (field,), {}, Layout(("null", None), (Section(text, ("null",)),)))
    assert parse_fields(fields_yaml(bundle), {}) == bundle
