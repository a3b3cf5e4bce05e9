"""The local engine's assessment, recommendations, tasks and contacts."""

from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from domain.deals.deals import OwedBy, TaskStatus
from domain.people.people import Person
from tests.local.desk import DANA, SAM, Desk, with_field

PAIN = "Our biggest problem is late invoices."
RIVAL = "The team is leaning towards Northwind."
PROMISE = (SAM, "I'll send you the security report by Friday.")


async def test_the_assessment_has_every_field_with_its_quotes():
    desk = Desk()
    await desk.hears(PAIN)
    for field in desk.playbook.fields.values():
        assert (f"\n## {field.label}\n" in desk.assessment) == bool(field.rubric and field.cues)
    assert f"> “{PAIN}”\n> — Dana Ruiz, 1 Mar 2027" in desk.assessment
    assert "- **Economic buyer**: Who can release the money, and where they stand." in desk.assessment


async def test_a_buyers_markup_stays_text_in_the_assessment():
    desk = Desk()
    await desk.hears("Our biggest problem is ![this](http://x.example/a) and <img src=x> too.")
    html = MarkdownIt().render(desk.assessment)
    assert "![this](http://x.example/a)" in html
    assert "<img" not in html and "<a " not in html


async def test_no_stock_sentence_or_move_stands_in_for_judgement():
    desk = Desk()
    await desk.hears(f"{PAIN} Whatever we pick must support single sign-on.")
    assert (set(desk.state.values), desk.moves) == (
        {"meddpicc_identify_pain", "meddpicc_decision_criteria"},
        [],
    )


async def test_moves_answer_bad_news_and_follow_the_deal():
    desk = Desk()
    await desk.hears(f"{RIVAL} All spending is frozen.")
    assert [move.source_field for move in desk.moves] == ["meddpicc_economic_buyer", "meddpicc_competition"]
    assert "Dana Ruiz" in desk.moves[1].description and "Northwind" in desk.moves[1].rationale
    assert all(move.description in desk.assessment for move in desk.moves)

    await desk.hears("Our CFO has the final say, and she has approved the budget.")
    assert [move.source_field for move in desk.moves] == ["meddpicc_competition"]


async def test_a_teams_own_move_waits_until_the_buyer_has_spoken():
    cues = "{phrases: [seats], move: 'Ask {who} how many seats'}"
    desk = Desk(with_field(type="text", rubric="{red: r, yellow: y, green: g}", cues=cues))
    await desk.hears((SAM, "Are you free on Monday?"))
    assert desk.moves == []
    await desk.hears("Monday is fine.")
    assert [move.description for move in desk.moves] == ["Ask Dana Ruiz how many seats"]


async def test_an_undone_move_is_not_made_again():
    desk = Desk()
    await desk.hears(RIVAL)
    undone = replace(desk.moves[0], status=TaskStatus.AGENT_DELETED, undone_at_event=1)
    desk.state = replace(desk.state, tasks={undone.id: undone})
    await desk.hears("Monday is fine.")
    assert desk.moves == []


async def test_a_dismissed_move_never_comes_back_even_for_another_person():
    desk = Desk()
    await desk.hears(RIVAL)
    desk.person_closes(desk.moves[0])
    await desk.hears((Person("Lee Park", "lee@buyer.example", DANA.side), "We are leaning towards Contoso."))
    assert desk["meddpicc_competition"].value.startswith("Lee Park") and desk.moves == []


@pytest.mark.parametrize(
    ("said", "todos"),
    [
        (PROMISE, [("Send the security report", "2027-03-05")]),
        (
            (SAM, "Tomorrow I will book the workshop, so watch your inbox."),
            [("Book the workshop", "2027-03-02")],
        ),
        ((SAM, "Let me put together a rollout plan."), [("Put together a rollout plan", None)]),
        (
            "We'll send you our price list on 9 March.",
            [("Dana Ruiz to send their price list", "2027-03-09")],
        ),
        ((SAM, "If you like, I'll send the security report by Friday."), []),
        ((SAM, "I won't send the security report by Friday."), []),
        ((SAM, "Let me share my screen."), []),
        ("I'll check with the team.", []),
        (
            (SAM, "I'll, um, I'll get the, the revised quote over to you tomorrow, like I was, yeah."),
            [("Send the revised quote", "2027-03-02")],
        ),
        ((SAM, "I'll set up the two trial accounts today."), []),
        (
            (SAM, "I'll send a quote for one site by Friday. I'll send a quote."),
            [("Send a quote", "2027-03-05")],
        ),
        ((SAM, "I'll send the invite for Thursday."), [("Send the invite", None)]),
        ((SAM, "I'll send you that, the thing with the, yeah, by Friday."), []),
        ((SAM, "I'll send the deck today. Actually no, you have it."), []),
    ],
)
async def test_only_an_explicit_promise_becomes_a_task(said, todos):
    desk = Desk()
    await desk.hears(said)
    assert desk.todos == todos


async def test_a_task_says_who_owes_it():
    desk = Desk()
    await desk.hears(PROMISE, "I will return the order form on Monday.")
    owed = {task.description: task.owed_by for task in desk.state.tasks_with(TaskStatus.TODO)}
    assert owed == {"Send the security report": OwedBy.US, "Dana Ruiz to return the order form": OwedBy.BUYER}


async def test_a_promise_is_moved_and_then_closed():
    desk = Desk()
    await desk.hears(PROMISE)
    assert desk["next_steps"].value == "Send the security report (due 5 Mar 2027)."
    await desk.hears((SAM, "Sorry, I will send you the security report on Monday."), day=4)
    assert desk.todos == [("Send the security report", "2027-03-08")]
    assert desk["next_step_date"].value == "2027-03-08"

    await desk.hears((SAM, "The pilot report is attached."), day=5)
    assert len(desk.todos) == 1
    await desk.hears((SAM, "The security report is attached."), day=7)
    assert (desk.todos, len(desk.state.tasks_with(TaskStatus.DONE))) == ([], 1)
    assert (desk["next_steps"].value, desk["next_step_date"].value) == (None, None)


async def test_a_deleted_task_returns_only_with_a_new_promise():
    desk = Desk()
    await desk.hears(PROMISE)
    desk.person_closes(desk.state.tasks_with(TaskStatus.TODO)[0])
    await desk.hears("Thanks for that.")
    assert (desk.todos, desk["next_steps"].value) == ([], None)
    await desk.hears(PROMISE, day=7)
    assert desk.todos == [("Send the security report", "2027-03-12")]


async def test_old_mail_makes_no_task():
    desk = Desk()
    await desk.hears(PROMISE, historic=True)
    assert desk.todos == []


async def test_the_buyers_participants_become_contacts():
    desk = Desk()
    await desk.hears("Good to meet you.")
    assert [Person(c.name, c.email, c.side, c.title) for c in desk.state.deal.contacts] == [DANA]
