"""Fields that are found by a topic's phrases, or by a team's own examples."""

import json

import pytest

from domain.common.errors import Invalid
from tests.local.desk import SAM, Desk, with_field

STORY = "A pallet of vaccine spoiled in June because nobody noticed the alarm, and the customer left us."
FLEET = {
    "examples": [
        "Our forklifts run on hydrogen.",
        "The fleet is twelve electric forklifts and two diesel tractors.",
        "We lease the forklifts and charge their batteries overnight.",
    ],
    "red_examples": ["The forklifts were sold and the fleet is gone."],
}


async def found(cues, *said):
    desk = Desk(with_field(type="text", cues=json.dumps(cues)))
    await desk.hears(*said)
    return [item.quote for item in desk["mine"].evidence], desk["mine"].signal


@pytest.mark.parametrize(
    ("topic", "text", "signal"),
    [
        ("pain", STORY, "yellow"),
        ("pain", "The old way works well enough and nobody complains.", "red"),
        ("champion", "Call me on Thursday, which is my last day before the conference.", None),
        ("champion", "If I were rich I'd pay for it and put my name on it.", None),
        ("metrics", "We have earmarked sixty thousand dollars a year for the scanners.", None),
        (
            "paperwork",
            "Our attorneys go through the agreement first, and then purchasing cuts the order.",
            "yellow",
        ),
        ("budget-holder", "Our finance chief controls the money and has refused to fund it.", "red"),
        ("pain", "The coffee machine failed again and I lost my umbrella.", None),
        ("metrics", "If you can get the price down by 10 percent, we'd be at 90K a year.", None),
        ("competition", STORY, None),
    ],
)
async def test_a_topic_alone_fills_a_users_field(topic, text, signal):
    assert await found({"topic": topic}, f"Thanks for today. {text}") == ([text] if signal else [], signal)


@pytest.mark.parametrize(
    ("text", "signal"),
    [
        ("These days our fleet is electric forklifts that run on batteries.", "yellow"),
        ("All the forklifts were sold, so our fleet is gone.", "red"),
        ("We run three shifts and charge for parking.", None),
        (STORY, None),
    ],
)
async def test_a_users_own_examples_fill_a_field(text, signal):
    assert await found(FLEET, text) == ([text] if signal else [], signal)


async def test_examples_add_to_a_topic_for_that_field_alone():
    text = "Zorblax keeps wining and dining our dockmaster."
    taught = {"topic": "competition", "examples": ["Zorblax keeps wining and dining the dockmaster."]}
    assert await found(taught, text) == ([text], "yellow")
    assert await found({"topic": "competition"}, text) == ([], None)


async def test_the_sellers_words_can_be_kept_out():
    assert await found({"topic": "pain"}, (SAM, STORY)) == ([STORY], "yellow")
    assert await found({"topic": "pain", "buyer_only": True}, (SAM, STORY)) == ([], None)


@pytest.mark.parametrize("text", ["We do n't lose ² orders.", "um uh er", "我们 没有 预算。"])
async def test_odd_words_do_no_harm(text):
    assert await found({"topic": "pain"}, text) == ([], None)


def test_an_unknown_topic_is_refused_naming_those_there_are():
    with pytest.raises(Invalid, match=r"cues\.topic.*'pain'"):
        with_field(type="text", cues="{topic: pains}")


async def test_hints_alone_fill_a_field_unless_it_has_a_topic():
    hints, text = {"hints": ["late", "wrong", "again"]}, "The bus was late and went the wrong way again."
    assert await found(hints, text) == ([text], "yellow")
    assert await found(hints | {"topic": "pain"}, text) == ([], None)


async def test_what_no_phrase_foresaw_counts_only_in_a_sales_conversation():
    said = "Guests wait ages at the desk, and the night staff are so fed up that they keep quitting."
    shop_talk = ["Then the second filter smooths the signal before the next frame is read."] * 60
    business = "Send me the price and the contract."
    assert (await found({"topic": "pain"}, *shop_talk, said))[0] == []
    assert (await found({"topic": "pain"}, *shop_talk, said, business))[0] == [said]


async def test_what_only_sounds_like_bad_news_gives_no_red_and_takes_back_a_yellow():
    desk = Desk()
    await desk.hears("I will make the case for you to our CFO myself.")
    assert desk["meddpicc_champion"].signal == "yellow"
    await desk.hears(
        "I was moved to another team, so I can't carry this for you and nobody else has picked it up."
    )
    assert [desk[key].value for key in ("meddpicc_champion", "on_track")] == [None, None]
