"""An invented company's mail, calls and meetings reach the right deals, and only the right readers."""

import pytest

from tests.conftest import new_team
from tests.simulation.driver import Driver
from tests.simulation.scores import faults, judge, matched_share, table
from tests.simulation.sightings import Sighting, settled_sightings
from tests.simulation.story import Story


async def simulate(team, seed, events, quiet_seconds):
    driver = Driver(team, Story(seed, events))
    await driver.play()
    return judge(driver.story, await settled_sightings(driver, quiet_seconds))


def check_nothing_is_misplaced(verdicts):
    print(table(verdicts))
    found = faults(verdicts)
    assert not found, "\n".join([f"{len(found)} events are misplaced or leaked:", *map(str, found[:20])])


async def test_a_small_company(team):
    verdicts = await simulate(team, seed=1, events=400, quiet_seconds=4)
    check_nothing_is_misplaced(verdicts)
    assert matched_share(verdicts) >= 0.8  # a floor, so that safety is not bought by matching nothing


@pytest.mark.long
@pytest.mark.xfail(raises=AssertionError, reason="The targets are missed: docs/matching.md has the figures.")
async def test_5000_events_of_each_of_three_companies_meet_the_targets(app, http, server):
    verdicts = []
    for seed in (1, 2, 3):
        verdicts += await simulate(await new_team(app, http, server), seed, events=5000, quiet_seconds=10)
    check_nothing_is_misplaced(verdicts)
    assert matched_share(verdicts) >= 0.9


def test_a_seed_gives_one_story():
    def told(seed):
        happenings = Story(seed, 400).happenings
        return [(h.case, h.at, repr(h.sale), list(h.shown.values()), h.traits) for h in happenings]

    assert told(1) == told(1) != told(2)


def test_the_scorer_notices_a_wrong_deal_and_a_wrong_reader():
    story = Story(1, 400)
    company = story.company
    mail = next(
        h for h in story.happenings if h.case == "mail with contacts" and company.admin not in h.sent_in_by
    )
    other = next(sale for sale in company.sales if sale.seller not in company.readers_of(mail.sale))

    def outcome(sale, reader):
        verdict = judge(story, [Sighting(mail, sale, readers={reader})])[mail.number]
        return verdict.matched, list(verdict.wrong), verdict.leaked_to

    assert outcome(mail.sale, mail.sale.seller.manager) == (True, [], set())
    assert outcome(mail.sale, other.seller) == (True, [], {other.seller})
    assert outcome(other, other.seller) == (False, [other], {other.seller})
    assert outcome(None, mail.users[0]) == (False, [], set())
    assert outcome(None, company.admin) == (False, [], {company.admin})
