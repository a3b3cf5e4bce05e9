"""When a recommendation repeats another."""

import pytest

from domain.common.similarity import says_the_same

SAME = """
Schedule a call with the CFO | Set up a meeting with their CFO
Follow up with Dana on pricing | Follow-up with Dana about the pricing.
Send the security questionnaire | Send the security questionaire to Lee
Confirm the budget with Lee | Confirm Lee's budget
Identify the economic buyer | Find out who the economic buyer is
Ask Dana for an intro to the CFO | Ask Dana to introduce us to the CFO
Book a call with Dana Ruiz | Book a call with Dana
Book a call with Dana and Lee | Book a call with Lee and Dana
Send Dana the NDA | Send the NDA to Dana
Send Pricing Sheet To Dana | Share Price Sheet With Dana
Send the revised proposal by Fri | Send the revised proposal by Friday
Send the contract on 3 Mar | Send the contract on March 3rd
Quote $50k for the pilot | Quote $50,000 for the pilot
Get 2 customer references | Get two customer references
Send the SOC 2 report | Send over the SOC2 report
Send the case study | Send the case studies
Plan the pilot | Planning the pilot
给王总发送报价单 | 给王总发送报价单。
"""
DIFFERENT = """
Schedule a call with the CFO | Schedule a call with the CTO
Schedule a technical deep dive demo call with the cfo | Schedule a technical deep dive demo call with the cto
Send the pricing sheet and the security form to dana | Send the pricing sheet and the security form to lee
Send the revised pricing proposal to Christian | Send the revised pricing proposal to Christina
Email Danielle the revised pricing proposal | Email Daniel the revised pricing proposal
Dana to send the signed order form draft | Lee to send the signed order form draft
Send the proposal to dana@buyer.example | Send the proposal to lee@buyer.example
Send the draft contract and order form to legal | Send the draft contract and order form to procurement
Schedule a call with Dana | Schedule a call with Dana and Lee
Ask Dana to introduce Lee | Ask Lee to introduce Dana
Move the call from 3 to 4 | Move the call from 4 to 3
Offer a 10% discount | Offer a 15% discount
Offer a 1,5% discount | Offer a 15% discount
Send a revised quote of $50k for the pilot | Send a revised quote of $50m for the pilot
Send the proposal by Friday | Send the proposal by Monday
Send the contract draft on jan 3 | Send the contract draft on feb 3
Send the revised pricing proposal this week | Send the revised pricing proposal next week
Send the contract | Review the contract
Don't discount the licence | Discount the licence
Schedule the demo call with Dana Ruiz | Cancel the demo call with Dana Ruiz
Raise the annual licence price for Acme Corp | Lower the annual licence price for Acme Corp
给王总发送报价单 | 给李总发送报价单
👍 | 🔥
"""


@pytest.mark.parametrize(
    ("pair", "expected"),
    [(line, lines is SAME) for lines in (SAME, DIFFERENT) for line in lines.strip().splitlines()],
)
def test_pairs(pair, expected):
    one, other = pair.split(" | ")
    assert (says_the_same(one, other), says_the_same(other, one)) == (expected, expected)
    assert says_the_same(one, one)
